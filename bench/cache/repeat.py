#!/usr/bin/env python3
"""Times `oxide-pipeline compile` of a lone file when nothing has changed. Exits 1 if it misses the target."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET_MS = 50
KERNEL = """#![no_std]
use cuda_device::{DisjointSlice, kernel};

#[kernel]
pub fn vecadd(a: &[f32], b: &[f32], mut c: DisjointSlice<f32>) {
    if let Some((sum, index)) = c.get_mut_indexed() {
        let i = index.get();
        *sum = a[i] + b[i];
    }
}
"""


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str | Path], runs: int) -> tuple[float, float]:
    """The medians of the wall time and the CPU time, in milliseconds."""
    walls, cpus = [], []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), cpu_seconds()
        subprocess.run(command, check=True)
        walls.append(time.perf_counter() - wall)
        cpus.append(cpu_seconds() - cpu)
    return statistics.median(walls) * 1000, statistics.median(cpus) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/oxide-pipeline")
    parser.add_argument("--runs", type=int, default=31)
    arguments = parser.parse_args()
    slowest = 0.0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["OXIDE_STAGE_CACHE"] = str(folder / "cache")
        source, ptx = folder / "k.rs", folder / "k.ptx"
        source.write_text(KERNEL)
        for backend in ("llc", "nvvm"):
            command = [arguments.program, "compile", source, "--backend", backend, "-o", ptx]
            subprocess.run(command, check=True)
            uncached = measure([*command, "--no-cache"], 3)
            expected = ptx.read_bytes()
            ptx.unlink()
            cached = measure(command, arguments.runs)
            if ptx.read_bytes() != expected:
                sys.exit(f"{backend}: the cached PTX differs from a fresh one")
            for title, (wall, cpu) in (("--no-cache", uncached), ("cached", cached)):
                print(f"{backend:5} {title:11} {wall:7.1f} ms wall {cpu:7.1f} ms CPU")
            slowest = max(slowest, cached[0])
    return int(slowest >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
