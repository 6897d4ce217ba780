"""Runs a config that `Job.write` wrote, on this machine's GPU or else on the emulator."""

import os
import re
import subprocess
from pathlib import Path

# Lies beside a config, and names its `compare` stages that must report a trap.
MUST_TRAP = "must-trap.txt"
# Any other failure, such as a module that does not load, must not pass for a trap.
TRAP = re.compile(r"trapped, .*CUDA_ERROR_(LAUNCH_FAILED|ILLEGAL_INSTRUCTION)|the thread ran `trap`")


def check(pipeline: Path, config: Path, out: Path) -> tuple[bool, str]:
    """Whether it passed, and its output."""
    must_trap = config.with_name(MUST_TRAP).read_text().split()
    command: list[str | Path] = [pipeline, "run", config, "--out", out]
    environment = os.environ | {"OXIDE_EMULATOR_RACES": "1"}
    result = subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    missed = [f"{stage} must trap, and did not\n" for stage in must_trap if not _trapped(out / stage)]
    return result.returncode == (1 if must_trap else 0) and not missed, result.stdout + "".join(missed)


def _trapped(folder: Path) -> bool:
    report = folder / "report.json"
    return report.exists() and TRAP.search(report.read_text()) is not None
