"""Makes each page with commands one lit test, beside the suite's ordinary `.test` files."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test
from page import ROOT, PageError, pages, read


class PageTests(lit.formats.ShTest):
    def __init__(self) -> None:
        super().__init__(execute_external=True)

    def getTestsInDirectory(self, suite: Any, path: Any, lit_config: Any, config: Any) -> Iterator[Any]:
        yield from super().getTestsInDirectory(suite, path, lit_config, config)
        for page in filter(_is_run_here, pages()):
            yield lit.Test.Test(suite, page.relative_to(ROOT).parts, config)

    def execute(self, test: Any, lit_config: Any) -> Any:
        if test.path_in_suite[-1].endswith(".test"):
            return super().execute(test, lit_config)
        folder = Path(test.suite.exec_root, "Output", *test.path_in_suite).with_suffix("")
        _lay_out_checkout(folder, Path(test.config.build_dir))
        done = subprocess.run(
            [
                test.config.python,
                "-B",
                ROOT / "tests/docs/run_page.py",
                Path(ROOT, *test.path_in_suite),
                folder,
            ],
            env=test.config.environment | {"OXIDE_STAGE_CACHE": str(folder / ".stages")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return lit.Test.Result(lit.Test.FAIL if done.returncode else lit.Test.PASS, done.stdout)


def _is_run_here(path: Path) -> bool:
    try:
        page = read(path)
    except PageError:
        return True  # so that it fails by name
    return not page.run_by and any(block.runs or "output" in block.markers for block in page.blocks)


def _lay_out_checkout(folder: Path, build: Path) -> None:
    """With links, since cargo would build copies of the crates again for each page."""
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "build").mkdir(parents=True)
    for name in "bench", "configs", "core", "crates", "emulator", "examples", "plugins", "tests":
        (folder / name).symlink_to(ROOT / name)
    for name in "bin", "lib", "libexec", "share":
        (folder / "build" / name).symlink_to(build / name)
