"""Keeps compiled batches for a machine that has only a GPU, its driver and NumPy."""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from . import launch


def add(packs: Path, batch: Path, pipeline: Path) -> None:
    """`batch` is a folder that `Batch.compile` wrote. All batches share one copy of the engine."""
    description = json.loads((batch / launch.DESCRIPTION).read_text())
    seeds = description["seeds"]
    packs.mkdir(parents=True, exist_ok=True)
    archive = packs / f"{seeds[0]}-{seeds[-1]}-{description['mode']}.tar.xz"
    # The archive appears whole, so the folder can be copied while a run goes on.
    partial = archive.with_suffix(".partial")
    with tarfile.open(partial, "w:xz", preset=3) as files:
        for path in sorted(batch.iterdir()):
            files.add(path, path.name)
    partial.replace(archive)

    if not (packs / "runtime").exists():
        config = launch.write_config(batch, description["backends"][0], range(1))
        run = subprocess.run(
            [pipeline, "pack", config, "-o", packs / "runtime"], capture_output=True, text=True
        )
        if run.returncode != 0:
            sys.exit(f"error: the engine could not be packed\n{run.stderr}")
        shutil.rmtree(packs / "runtime/artifacts")
    shutil.copy(launch.__file__, packs / "run")
