"""Writes archives that launch the compiled cases on a machine that has only Python and the NVIDIA driver."""

import lzma
import shutil
import tarfile
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from library import cases
from library.cases import Case, Outcome
from library.ledger import Ledger

HERE = Path(__file__).resolve().parent
CARRIED = ("__init__.py", "cases.py", "expectations.py", "launch.py", "worker.py")
ARCHIVE_BYTES = 44_000_000


def _compressed(module: Path) -> Path:
    path = module.with_suffix(".ptx.xz")
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.write_bytes(lzma.compress(module.read_bytes(), preset=1))
        partial.replace(path)
    return path


def write(chosen: Sequence[tuple[Ledger, list[Case]]], expectations: Path, out: Path) -> list[Path]:
    """Each archive holds a folder of its own name, with a script `run`."""
    parts: list[tuple[dict[str, Path], list[Case]]] = [({}, [])]
    for ledger, own in chosen:
        by_module: dict[str | None, list[Case]] = {}
        for case in own:
            by_module.setdefault(case.module, []).append(case)
        parts[-1][1].extend(by_module.pop(None, []))
        for module, group in by_module.items():
            path = _compressed(ledger.folder / str(module))
            if sum(file.stat().st_size for file in [path, *parts[-1][0].values()]) > ARCHIVE_BYTES:
                parts.append(({}, []))
            name = f"modules/{ledger.folder.name}-{path.parent.name}-{path.name}"
            parts[-1][0][name] = path
            parts[-1][1].extend(replace(c, module=name, outcome=Outcome.PENDING, detail="") for c in group)

    out.mkdir(parents=True, exist_ok=True)
    for stale in out.glob("library-*.tar"):
        stale.unlink()
    return [
        _write_archive(out / f"library-{number}.tar", files | {"expectations.toml": expectations}, own)
        for number, (files, own) in enumerate(parts, 1)
    ]


def _write_archive(path: Path, files: dict[str, Path], own: list[Case]) -> Path:
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(path, "w") as archive:
        cases.save(Path(scratch, "cases.json"), own)
        shutil.copy(HERE / "run_pack.py", Path(scratch, "run"))
        archive.add(scratch, path.stem)
        for name, file in (files | {f"library/{name}": HERE / name for name in CARRIED}).items():
            archive.add(file, f"{path.stem}/{name}")
    return path
