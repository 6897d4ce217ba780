"""Exports a suite's MIR from the installed `rust-src`."""

import re
import shutil
import sys
from collections.abc import Collection
from pathlib import Path

from library.pipeline import Pipeline

SUITES = ("coretests", "alloctests")
STAND_IN = Path(__file__).resolve().parent / "stand-in/test"
_MODULE = re.compile(r"^mod (\w+);$", re.MULTILINE)
# It has no tests, and other modules use it.
_HELPERS = "testing"


def modules(package: Path) -> list[str]:
    return _MODULE.findall((package / "tests/lib.rs").read_text())


def export(pipeline: Pipeline, package: Path, mode: str, only: Collection[str] | None, folder: Path) -> Path:
    """Type-checking a whole suite is slow, so `only` may name the top-level modules to keep."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    suite, source = package.name, package / "tests"
    for path in source.iterdir():
        (folder / path.name).symlink_to(path)
    # The crate is named after its root file, and some tests look at type names.
    root, text = folder / f"{suite}.rs", (source / "lib.rs").read_text()
    if only is not None:
        text = _MODULE.sub(lambda line: line[0] if line[1] in (*only, _HELPERS) else "", text)
    root.write_text(text)

    options = {"source": str(STAND_IN), "test_root": root.name, "build_args": ["--locked"]}
    result = pipeline.run(folder, mode, {"mir": {"use": "frontend-mir", "with": options}})["mir"]
    if result.output is None:
        sys.exit(f"{result.messages}\nerror: {suite} does not build")
    return result.output
