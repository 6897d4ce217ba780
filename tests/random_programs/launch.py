#!/usr/bin/env python3
"""Launches compiled batches, and names the seeds whose results differ from the host's.

A copy of this file is the `run` of a folder of packs, so it imports nothing of the project's.
"""

import argparse
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

# Lies in a batch's folder, beside BACKEND.ptx, inputs.npy, and expected.npy with a row for each seed.
DESCRIPTION = "batch.json"
# A miscompiled loop may never end.
TIMEOUT_SECONDS = 300


@dataclass(frozen=True, order=True)
class Difference:
    seed: int
    configuration: str
    problem: str

    def __str__(self) -> str:
        return f"seed {self.seed} ({self.configuration}): {self.problem}"


def write_config(batch: Path, backend: str, rows: range) -> Path:
    """A config that launches those of the batch's programs."""
    expected = np.load(batch / "expected.npy")[rows.start : rows.stop]
    np.save(batch / "chosen.npy", expected)
    args = {"first": rows.start, "inputs": {"file": "inputs.npy"}, "results": {"expect": "chosen.npy"}}
    options = {"kernel": "programs", "threads": expected.size, "block": 64, "args": args}
    options |= {"samples": 0, "timeout": TIMEOUT_SECONDS}
    stages = {
        backend: {"use": "file", "with": {"path": f"{backend}.ptx", "kind": "ptx"}},
        "launch": {"use": "runtime-launch", "from": backend, "with": options},
    }
    config = batch / "launch.yaml"
    config.write_text(json.dumps({"version": 1, "stages": stages}))
    return config


def launch(command: list[str | Path], batch: Path) -> list[Difference]:
    """`command` is `oxide-pipeline run` with any flags."""
    description = json.loads((batch / DESCRIPTION).read_text())
    seeds, inputs, expected = (
        description["seeds"],
        np.load(batch / "inputs.npy"),
        np.load(batch / "expected.npy"),
    )

    def differences(backend: str, rows: range) -> list[Difference]:
        configuration = f"{backend}, {description['mode']}"
        results, problem = _results(command, write_config(batch, backend, rows), backend)
        if results is None:
            # One program's fault ends the launch for all.
            halves = [rows[: len(rows) // 2], rows[len(rows) // 2 :]] if len(rows) > 1 else []
            found = [difference for half in halves for difference in differences(backend, half)]
            if halves and not found:
                problem = f"only in one launch with the seeds up to {seeds[rows[-1]]}: {problem}"
            return found or [Difference(seeds[rows.start], configuration, problem)]
        found = []
        for row, got in zip(rows, results.reshape(len(rows), len(inputs)), strict=True):
            if wrong := np.flatnonzero(got != expected[row]).tolist():
                i = wrong[0]
                problem = f"run({inputs[i]:#x}) is {got[i]:#x}, but {expected[row, i]:#x} on the host"
                problem += f"; {len(wrong)} of {len(inputs)} inputs differ"
                found.append(Difference(seeds[row], configuration, problem))
        return found

    return [each for backend in description["backends"] for each in differences(backend, range(len(seeds)))]


def _results(command: list[str | Path], config: Path, backend: str) -> tuple[np.ndarray | None, str]:
    """What the kernel wrote, or else why it did not finish."""
    with tempfile.TemporaryDirectory() as folder:
        # Runs take turns at the GPU through a lock in TMPDIR. Nothing is timed here, so they need not.
        environment = os.environ | {"TMPDIR": folder}
        out = Path(folder, "out")
        run = subprocess.run(
            [*command, config, "--out", out],
            env=environment,
            capture_output=True,
            text=True,
            errors="replace",
        )
        report = out / "launch/measurements.json"
        if not report.exists():
            if "timed out" in run.stderr:
                return None, f"it did not end in {TIMEOUT_SECONDS} seconds"
            sys.exit(f"error: {config} could not be launched\n{run.stderr}")
        (contestant,) = json.loads(report.read_text())["contestants"]
        if contestant["verdict"] not in ("ok", "wrong"):
            return None, " ".join(contestant["problems"])
        return np.load(out / f"launch/buffers/{backend}/results.npy"), ""


def summarize(count: int, differences: list[Difference]) -> int:
    """Returns the exit status."""
    seeds = sorted({difference.seed for difference in differences})
    print(f"{count} programs, {len(seeds)} differ{':' if seeds else ''}", *seeds)
    return 1 if seeds or not count else 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Runs the packed random programs beside this script on a GPU."
    )
    parser.add_argument("pattern", nargs="?", default="", help="only the batches whose names contain this")
    parser.add_argument("--jobs", "-j", type=int, default=os.cpu_count(), help="batches at once")
    parser.add_argument("--pipeline", type=Path, help="another oxide-pipeline, which may use its emulator")
    arguments = parser.parse_args()
    here = Path(__file__).resolve().parent
    command: list[str | Path] = [here / "runtime/bin/oxide-pipeline", "run", "--device", "gpu"]
    if arguments.pipeline:
        command = [arguments.pipeline, "run"]

    def check(archive: Path) -> tuple[list[int], list[Difference]]:
        with tempfile.TemporaryDirectory() as folder, tarfile.open(archive) as files:
            for member in files:
                if content := files.extractfile(member):
                    Path(folder, Path(member.name).name).write_bytes(content.read())
            found = launch(command, Path(folder))
            print("\n".join([f"{'FAIL' if found else 'pass'}  {archive.name}", *map(str, found)]), flush=True)
            return json.loads(Path(folder, DESCRIPTION).read_text())["seeds"], found

    archives = [path for path in sorted(here.glob("*.tar.xz")) if arguments.pattern in path.name]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        checked = list(pool.map(check, archives))
    count = len({seed for seeds, _ in checked for seed in seeds})
    return summarize(count, [difference for _, found in checked for difference in found])


if __name__ == "__main__":
    sys.exit(main())
