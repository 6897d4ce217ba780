"""Builds this folder's crate for the host, and asks it for results."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from harness.job import Array

HERE = Path(__file__).resolve().parent


def cache() -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("OXIDE_CACHE_DIR") or caches / "oxide-pipeline").resolve()


class Oracle:
    """Overflow checks and debug assertions are on, in every crate."""

    def __init__(self, rustc: Path) -> None:
        # Cargo knows a package only by its path within the workspace, so checkouts cannot share a folder.
        target = cache() / f"crates-oracle-{hashlib.sha256(bytes(HERE)).hexdigest()[:16]}"
        build = [rustc.with_name("cargo"), "build", "--quiet", "--locked", "--all-features"]
        environment = os.environ | {"RUSTC": str(rustc), "CARGO_TARGET_DIR": str(target)}
        if subprocess.run(build, cwd=HERE, env=environment).returncode != 0:
            sys.exit("error: the crates do not build for the host")
        self.program = target / "debug/oracle"

    def results(self, name: str, operands: Array) -> Array:
        """One for each `x` of a case, or for each row of three operands of a function of libm."""
        lines = [" ".join(map(str, [name, *row])) for row in operands.reshape(len(operands), -1).tolist()]
        run = subprocess.run(self.program, input="\n".join(lines), stdout=subprocess.PIPE, text=True)
        results = [int(line) for line in run.stdout.split()]
        if run.returncode != 0:
            sys.exit(f"error: on the host, `{lines[len(results)]}` fails")
        return np.array(results, np.uint64)
