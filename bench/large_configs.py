#!/usr/bin/env python3
"""Times `oxide-pipeline check` on configs of 1,000 stages. Exits 1 if one takes a second."""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STAGES = 1000
TARGET_MS = 1000
SOURCE = "s0: { use: file, with: { path: k.rs, kind: ptx } }"


def command(number: int, source: int) -> str:
    options = f"command: [tool, -n{number}, '{{input}}'], kind: ptx, inputs: [k.rs]"
    return f"s{number}: {{ use: exec, from: s{source}, with: {{ {options} }} }}"


def chain() -> Iterator[str]:
    yield SOURCE
    yield from (command(i, i - 1) for i in range(1, STAGES))


def fan_out() -> Iterator[str]:
    yield SOURCE
    yield from (command(i, 0) for i in range(1, STAGES))


def dense() -> Iterator[str]:
    """Each stage takes the 50 before it."""
    yield SOURCE
    for i in range(1, STAGES):
        sources = ", ".join(f"s{j}.ptx" if j > 0 else "s0" for j in range(max(i - 50, 0), i))
        yield f"s{i}: {{ use: ptx-link, from: [{sources}] }}"


def pipelines() -> Iterator[str]:
    """From Rust to a launch, 125 times, each with options of its own."""
    archs = ["sm_80", "sm_86", "sm_89", "sm_90", "sm_100"]
    for i in range(STAGES // 8):
        arch = f"arch: {archs[i % len(archs)]}"
        options = f"source: k.rs, build_args: [--features, f{i}], {arch}"
        yield f"mir{i}: {{ use: frontend-mir, with: {{ {options} }} }}"
        yield f"ir{i}: {{ use: ir-pliron, from: mir{i}, with: {{ timeout: {i + 1} }} }}"
        yield f"llvm{i}: {{ use: llvm-emit, from: ir{i}, with: {{ emit_llvm_ir: {i}.ll, {arch} }} }}"
        for backend in ("llc", "nvvm"):
            options = f"copy_to: {backend}{i}.ptx, {arch}"
            yield f"{backend}{i}: {{ use: ptx-{backend}, from: llvm{i}, with: {{ {options} }} }}"
        yield f"cubin{i}: {{ use: ptx-assemble, from: nvvm{i}, with: {{ {arch} }} }}"
        args = f"a: {{ random: {i + 1} }}, c: {{ zeros: {i + 1}, save: c{i}.npy }}"
        options = f"kernel: k{i}, threads: {i + 1}, args: {{ {args} }}"
        yield f"launch{i}: {{ use: runtime-launch, from: [llc{i}, cubin{i}], with: {{ {options} }} }}"
        yield f"report{i}: {{ use: compare, from: launch{i}, with: {{ baseline: llc{i} }} }}"


def write_configs(folder: Path) -> list[Path]:
    (folder / "k.rs").touch()
    paths = []
    for name, stages in {"chain": chain, "fan-out": fan_out, "dense": dense, "pipelines": pipelines}.items():
        paths.append(folder / f"{name}.yaml")
        paths[-1].write_text("version: 1\nstages:\n" + "".join(f"  {line}\n" for line in stages()))
    return paths


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: Path, config: Path, runs: int, cold: bool) -> tuple[float, float]:
    """The medians of the wall time and the CPU time, in milliseconds."""
    cache = config.parent / "cache"
    walls, cpus = [], []
    for _ in range(runs):
        if cold:
            shutil.rmtree(cache, ignore_errors=True)
        wall, cpu = time.perf_counter(), cpu_seconds()
        said = subprocess.check_output(
            [program, "check", config], env=os.environ | {"OXIDE_CACHE_DIR": str(cache)}
        )
        walls.append(time.perf_counter() - wall)
        cpus.append(cpu_seconds() - cpu)
        if f"ok, {STAGES} stages" not in said.decode():
            sys.exit(f"unexpected: {said.decode()}")
    return statistics.median(walls) * 1000, statistics.median(cpus) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/oxide-pipeline")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--write", type=Path, metavar="DIR", help="only write the configs")
    arguments = parser.parse_args()
    if arguments.write:
        write_configs(arguments.write)
        return 0
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for config in write_configs(Path(folder)):
            for cache in ("empty", "warm"):
                wall, cpu = measure(arguments.program, config, arguments.runs, cold=cache == "empty")
                print(f"{config.stem:10} {cache:5} cache {wall:6.0f} ms wall {cpu:6.0f} ms CPU", flush=True)
                slowest = max(slowest, wall)
    return int(slowest >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
