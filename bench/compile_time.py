#!/usr/bin/env python3
"""Times compiles against nvcc's, and as a crate grows. Exits 1 if a target is missed."""

import argparse
import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
BACKENDS = ("llc", "nvvm")
GROWTH, GROWTH_TARGET = 10, 12
CONFIG = """version: 1
settings: { arch: sm_90, backend: llc }
stages:
  mir:   { use: frontend-mir }
  ir:    { use: ir-pliron, from: mir }
  llvm:  { use: llvm-emit, from: ir }
  ptx:   { use: "ptx-${backend}", from: llvm }
  cubin: { use: ptx-assemble, from: ptx, with: { sass: false } }
"""
MANIFEST = """[package]
name = "grown"
edition = "2024"

[dependencies]
cuda-device = {{ path = {} }}

[workspace]
"""

Command = list[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # of the largest process


def cost_of(command: Command, cpu: bool) -> Cost:
    start = time.perf_counter()
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = usage.ru_utime + usage.ru_stime if cpu else time.perf_counter() - start
        if status != 0:
            log.seek(0)
            sys.exit(log.read().decode())
    return Cost(seconds, usage.ru_maxrss / 1024)


def edit(file: Path) -> None:
    """Gives its kernel a name that no cache has seen, so that every stage must run."""
    kernel = re.compile(r"(#\[kernel\b.*?\bfn )\w+", re.DOTALL)
    text, count = kernel.subn(rf"\1k{uuid.uuid4().hex}", file.read_text())
    assert count == 1, f"{file} has {count} kernels"
    file.write_text(text)


class Bench:
    def __init__(self, build: Path, folder: Path, runs: int, cpu: bool) -> None:
        self._program = build / "bin/oxide-pipeline"
        cuda = json.loads((build / "share/oxide-pipeline/toolchain.json").read_text())["cuda"]
        self._nvcc = Path(cuda) / "bin/nvcc"
        self._folder, self._runs, self._cpu = folder, runs, cpu
        (folder / "cubin.yaml").write_text(CONFIG)

    def _ours(self, source: Path, backend: str) -> Command:
        settings = ["--set", f"mir.source={source}", "--set", f"backend={backend}"]
        return [self._program, "run", self._folder / "cubin.yaml", "--out", self._folder / "out", *settings]

    def _after_edits(self, commands: dict[str, Command], edited: Path) -> dict[str, Cost]:
        """Medians, with the commands taking turns. The first round builds what is shared, and is dropped."""
        costs: dict[str, list[Cost]] = {name: [] for name in commands}
        for _ in range(self._runs + 1):
            for name, command in commands.items():
                edit(edited)
                costs[name].append(cost_of(command, self._cpu))
        return {
            name: Cost(
                statistics.median(c.seconds for c in kept), statistics.median(c.megabytes for c in kept)
            )
            for name, (_, *kept) in costs.items()
        }

    def against_nvcc(self) -> bool:
        ratios: dict[str, list[float]] = {backend: [] for backend in BACKENDS}
        print(f"{'seconds':14} {'llc':>6} {'nvvm':>6} {'nvcc':>6}")
        for original in kernel_files():
            source = self._folder / original.name
            source.write_text(original.read_text())
            commands = {backend: self._ours(source, backend) for backend in BACKENDS}
            twin, cubin = BENCH / "twins" / f"{source.stem}.cu", self._folder / "twin.cubin"
            commands["nvcc"] = [self._nvcc, "-O3", "-arch=sm_90", "-cubin", twin, "-o", cubin]
            costs = self._after_edits(commands, source)
            print(f"{source.stem:14}", *(f"{cost.seconds:6.2f}" for cost in costs.values()), flush=True)
            for backend in BACKENDS:
                ratios[backend].append(costs[backend].seconds / costs["nvcc"].seconds)
        means = [statistics.geometric_mean(each) for each in ratios.values()]
        print(f"{'over nvcc':14}", *(f"{mean:6.2f}" for mean in means))
        return max(means) <= 1

    def _crate(self, copies: int) -> dict[str, Cost]:
        """Of a crate with that many copies of every kernel, each under a name of its own."""
        crate = self._folder / f"crate-{copies}"
        (crate / "src").mkdir(parents=True)
        (crate / "Cargo.toml").write_text(
            MANIFEST.format(json.dumps(str(BENCH.parent / "crates/cuda-device")))
        )
        modules = ["#![no_std]\n"]
        for copy, file in itertools.product(range(copies), kernel_files()):
            name = f"{file.stem}_{copy}"
            (crate / f"src/{name}.rs").write_text(file.read_text().replace(f"fn {file.stem}(", f"fn {name}("))
            modules.append(f"pub mod {name};\n")
        (crate / "src/lib.rs").write_text("".join(modules))
        commands = {backend: self._ours(crate, backend) for backend in BACKENDS}
        return self._after_edits(commands, crate / f"src/{kernel_files()[0].stem}_0.rs")

    def growth(self) -> bool:
        small, large = self._crate(1), self._crate(GROWTH)
        count, met = len(kernel_files()), True
        for backend in BACKENDS:
            before, after = small[backend], large[backend]
            slower, larger = after.seconds / before.seconds, after.megabytes / before.megabytes
            print(f"{backend}, from {count} to {count * GROWTH} kernels")
            print(f"  {before.seconds:.2f} to {after.seconds:.2f} s, {slower:.1f} times")
            print(f"  {before.megabytes:.0f} to {after.megabytes:.0f} MB, {larger:.1f} times")
            met &= max(slower, larger) <= GROWTH_TARGET
        return met


def kernel_files() -> list[Path]:
    return sorted(file for file in (BENCH / "kernels/src").glob("*.rs") if file.name != "lib.rs")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=BENCH.parent / "build", help="the build folder")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a machine that is busy")
    parser.add_argument("--only", choices=["nvcc", "growth"], help="make just one of the measurements")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.build.resolve(), Path(folder), arguments.runs, arguments.cpu)
        measurements = {"nvcc": bench.against_nvcc, "growth": bench.growth}
        met = [measure() for name, measure in measurements.items() if arguments.only in (None, name)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
