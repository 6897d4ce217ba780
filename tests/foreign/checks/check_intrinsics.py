"""Holds each row of ptx-nvvm's table of intrinsics to llc, which has a lowering of its own for each."""

import re
import sys
from pathlib import Path

import numpy as np
from check import checks_in, main
from harness import Array, Harness

THREADS = 128


def _kernels(path: Path) -> dict[str, str]:
    parts = re.split(r"\.entry (\w+)", re.sub("//.*", "", path.read_text()))
    assert len(parts) > 1000, "the table has lost most of its rows"
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def _own_and_reference() -> tuple[Path, Path]:
    """For llc's own PTX, the reference is libNVVM's."""
    own = Path(sys.argv[1])
    stem, _, backend = own.stem.rpartition("-")
    return own, own.with_stem(f"{stem}-{'nvvm' if backend == 'llc' else 'llc'}")


def _operations(body: str) -> set[str]:
    """Opcodes and special registers, without those that only move operands into place."""
    opcodes = re.findall(r"(?:^|[;{])\s*([a-z][\w.:]*)(?=[\s;])", body, re.M)
    moves = (
        r"(ld|st|mov|cvta|ret|setp|selp|shl|add\.s64|mul\.wide|mul\.lo|mad\.wide|and|cvt\.[su]\d+\.[su]\d+)\b"
    )
    registers = re.findall(r"%(?!(?:r|rs|rd|f|fd|p|flag)\d*\b|tid)([a-z][\w.]*)", body)
    # A sum has the same bits with either sign.
    return {re.sub(r"add\.s", "add.u", each) for each in opcodes if not re.match(moves, each)} | {*registers}


def check_instructions(_: Harness) -> None:
    """These cannot run on arbitrary operands."""
    own, reference = map(_kernels, _own_and_reference())
    pairs = {name: (_operations(own[name]), _operations(reference[name])) for name in own}
    different = {
        name: pair for name, pair in pairs.items() if name.startswith("other_") and pair[0] != pair[1]
    }
    assert not different, different


def _words(h: Harness) -> Array:
    """Rows of random bits, of small integers, and of floats of each width, some of them special."""
    shape = (THREADS // 8, 4)
    reals = h.random.normal(size=(2, *shape)) * 100
    special = [0, -0.0, np.inf, -np.inf, np.nan, 1e-40, -1e-40, 0.5, 1.5, -2.5]
    reals[1].flat[::2] = h.random.choice(special, reals[1].size // 2)
    with np.errstate(over="ignore"):
        floats = [np.repeat(reals.astype(kind), count) for kind, count in (("f8", 1), ("f4", 2), ("f2", 4))]
    integers = [h.random.integers(0, end, shape, np.uint64).ravel() for end in (2**64, 40)]
    return np.concatenate([each.view(np.uint64) for each in floats + integers])


def check_results(h: Harness) -> None:
    own, reference = _own_and_reference()
    other = Harness(h.module.device.load(reference.read_text(), "--unoptimized" not in sys.argv), h.random)
    words, different = _words(h), []
    for name in (name for name in _kernels(own) if name.startswith("pure_")):
        results = np.zeros((2, THREADS, 2), np.uint64)
        # `fns` is undefined past the last bit.
        operands = words % 32 if name.endswith("_fns") else words
        for harness, out in zip((h, other), results, strict=True):
            harness.run(name, operands, out, block=THREADS)
        assert results.any(), f"{name} gives only zeros"
        if (results[0] != results[1]).any():
            different.append(name)
    assert not different, different


if __name__ == "__main__":
    sys.exit(main(checks_in(globals())))
