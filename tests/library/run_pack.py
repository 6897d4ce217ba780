#!/usr/bin/env python3
"""Launches the library tests of this pack on the GPU, and holds them against the expectations."""

import argparse
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from library import cases
from library.cases import Case, Outcome
from library.expectations import Expectations, report
from library.launch import GPU_LIBRARY, Device, launch

HERE = Path(__file__).resolve().parent
# The driver reserves a stack for every thread that could be resident: on an H100, 270 MB for each KB.
SMALL_STACK, LARGE_STACK = 24 << 10, 192 << 10
CONTEXTS = threading.Semaphore(8)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cases whose labels hold all of these")
    parser.add_argument(
        "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="default: one for each core"
    )
    parser.add_argument(
        "--results", type=Path, default=HERE / "results.json", help="where to keep every outcome"
    )
    parser.add_argument("--ptxas", default=shutil.which("ptxas") or shutil.which("/usr/local/cuda/bin/ptxas"))
    parser.add_argument("--library", default=GPU_LIBRARY, help="the driver, or the emulator's library")
    return parser.parse_args()


def unpack(module: str, own: list[Case], ptxas: str | None, scratch: Path) -> Path | None:
    """With no ptxas the driver compiles the PTX, and keeps the result in its cache."""
    ptx = scratch / Path(module).stem
    ptx.write_bytes(lzma.decompress((HERE / module).read_bytes()))
    if ptxas is None:
        return ptx
    cubin, level = ptx.with_suffix(".cubin"), "-O3" if own[0].mode == "release" else "-O0"
    command: list[str | Path] = [ptxas, "-arch=sm_90", level, ptx, "-o", cubin]
    assembled = subprocess.run(command, capture_output=True, text=True)
    ptx.unlink()
    if assembled.returncode == 0:
        return cubin
    for case in own:
        case.outcome = Outcome.REFUSED
        case.detail = f"ptxas ended with {assembled.returncode} on {module}\n{assembled.stderr[-500:]}"
    return None


def main() -> int:
    arguments, start = parse_arguments(), time.monotonic()
    expectations = Expectations(HERE / "expectations.toml")
    small, large = Device(arguments.library, SMALL_STACK), Device(arguments.library, LARGE_STACK)
    ptxas = arguments.ptxas if small.name == "gpu" else None
    chosen = [
        c for c in cases.load(HERE / "cases.json") if all(word in c.label() for word in arguments.words)
    ]
    by_module: dict[str, list[Case]] = {}
    for case in chosen:
        case.device = small.name
        if case.module:
            by_module.setdefault(case.module, []).append(case)
    images: dict[str, Path] = {}

    def run(module: str) -> None:
        if image := unpack(module, by_module[module], ptxas, Path(scratch)):
            images[module] = image
            with CONTEXTS:
                launch(small, image, by_module[module], expectations.limit)
        surprises = sum(not expectations.are_met(case) for case in by_module[module])
        print(
            f"{time.monotonic() - start:4.0f} s  {module}: {surprises} unexpected",
            file=sys.stderr,
            flush=True,
        )

    def cost(module: str) -> tuple[int, int]:
        """Each panic costs a new process."""
        return sum(case.panics is not None for case in by_module[module]), (HERE / module).stat().st_size

    with tempfile.TemporaryDirectory() as scratch:
        with ThreadPoolExecutor(arguments.jobs) as pool:
            list(pool.map(run, sorted(by_module, key=cost, reverse=True)))
        cases.save(arguments.results, chosen)
        # Only one context at a time can have a large stack, or all of the GPU's time.
        for module, image in images.items():
            again = [case for case in by_module[module] if not expectations.are_met(case)]
            again = [case for case in again if case.outcome in (Outcome.FAULT, Outcome.TIMEOUT)]
            if again:
                print(f"{module}: trying {len(again)} again, alone", file=sys.stderr, flush=True)
                launch(large, image, again, expectations.limit)
    cases.save(arguments.results, chosen)
    return 0 if report(chosen, expectations) else 1


if __name__ == "__main__":
    sys.exit(main())
