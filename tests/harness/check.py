"""Runs a config that `Job.write` wrote, on this machine's GPU or else on the emulator."""

import ctypes
import difflib
import os
import re
import subprocess
from pathlib import Path

# Lies beside a config. Each line names a `compare` stage, then a pattern for the failure that it must report.
MUST_FAIL = "must-fail.txt"
# A folder beside a config. STAGE/CONTESTANT.txt holds the lines that must be printed, in any order.
MUST_PRINT = "must-print"
# Lies beside a config that the emulator cannot run.
NEEDS_GPU = "needs-gpu"


def can_run(config: Path) -> bool:
    if not config.with_name(NEEDS_GPU).exists():
        return True
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    return os.environ.get("OXIDE_DEVICE") != "cpu"


def check(pipeline: Path, config: Path, out: Path) -> tuple[bool, str]:
    """Whether it passed, and its output."""
    must_fail = [line.split(" ", 1) for line in config.with_name(MUST_FAIL).read_text().splitlines()]
    command: list[str | Path] = [pipeline, "run", config, "--out", out]
    environment = os.environ | {"OXIDE_EMULATOR_RACES": "1"}
    result = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    missed = [
        f"{stage} must report {pattern}\n"
        for stage, pattern in must_fail
        if not _reports(out / stage, pattern)
    ]
    missed += _misprints(config.with_name(MUST_PRINT), out)
    return result.returncode == (1 if must_fail else 0) and not missed, result.stdout + "".join(missed)


def _reports(folder: Path, pattern: str) -> bool:
    report = folder / "report.json"
    # After the rows come the config and the kernel's source, which may hold the very words.
    return report.exists() and re.search(pattern, report.read_text().split('\n  "config":')[0]) is not None


def _misprints(expectations: Path, out: Path) -> list[str]:
    def lines(path: Path) -> list[str]:
        return sorted(path.read_text(errors="replace").splitlines(keepends=True)) if path.exists() else []

    differences: list[str] = []
    for expected in sorted(expectations.glob("*/*.txt")):
        printed = out / expected.parent.name / "printed" / expected.name
        differences += difflib.unified_diff(lines(expected), lines(printed), str(expected), str(printed), n=0)
    return differences
