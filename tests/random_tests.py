#!/usr/bin/env python3
"""Compares random Rust programs, as kernels, with native rustc. See docs/random-programs.md."""

import argparse
import re
import shutil
import sys
from pathlib import Path

from device_tests import HERE, Toolchain
from harness.job import MODES, Array
from random_programs import packs
from random_programs.batch import Batch
from random_programs.generator import generate
from random_programs.launch import Difference, launch, summarize


def seed_range(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,18})(?:\.\.([0-9]{1,18}))?", text)
    seeds = range(int(match[1]), int(match[2] or int(match[1]) + 1)) if match else range(0)
    if not seeds:
        raise argparse.ArgumentTypeError(
            f"'{text}' is neither a seed, such as 7, nor a range, such as 0..2000"
        )
    return seeds


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "seeds", type=seed_range, help="FIRST..END, without END; or one seed, whose source is printed"
    )
    parser.add_argument("--mode", choices=MODES, help="default: both")
    parser.add_argument(
        "--batch", type=int, default=50, metavar="N", help="programs in a module. Default: 50"
    )
    parser.add_argument(
        "--pack", type=Path, metavar="FOLDER", help="also keep the PTX there, for another machine"
    )
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="where to work. Default: BUILD/random-programs"
    )
    parser.add_argument("--build", type=Path, default=HERE.parent / "build", help="the build folder")
    arguments = parser.parse_args()
    if arguments.batch < 1:
        parser.error("--batch must be at least 1")
    return arguments


class Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.tools = Toolchain.of_build(arguments.build)
        self.out: Path = (arguments.out or arguments.build / "random-programs").resolve()
        self.packs: Path | None = arguments.pack
        self.modes: tuple[str, ...] = (arguments.mode,) if arguments.mode else MODES

    def batch(self, seeds: range) -> Batch:
        return Batch(seeds, self.out / f"{seeds[0]}-{seeds[-1]}")

    def check(self, seeds: range) -> list[Difference]:
        """Keeps the files only of a lone seed or of a batch with a difference, since they are large."""
        batch = self.batch(seeds)
        expected = batch.native_results(self.tools.rustc)
        found = [each for mode in self.modes for each in self.check_mode(batch, mode, expected)]
        if not found and len(seeds) > 1:
            shutil.rmtree(batch.folder)
        return found

    def check_mode(self, batch: Batch, mode: str, expected: Array) -> list[Difference]:
        ready, errors = batch.compile(self.tools.pipeline, mode, expected)
        seeds, found = batch.seeds, []
        if errors and len(seeds) > 1:
            # Finds the programs that do not compile, and checks the rest.
            for half in (slice(len(seeds) // 2), slice(len(seeds) // 2, None)):
                found += self.check_mode(self.batch(seeds[half]), mode, expected[half])
            prefix = f"only in one module with the seeds up to {seeds[-1]}: "
            return found or [
                Difference(seeds[0], f"{b}, {mode}", prefix + error) for b, error in errors.items()
            ]
        if self.packs and not errors:
            packs.add(self.packs, ready, self.tools.pipeline)
        found = [Difference(seeds[0], f"{backend}, {mode}", error) for backend, error in errors.items()]
        return found + launch([self.tools.pipeline, "run"], ready)


def main() -> int:
    arguments = parse_arguments()
    run, seeds = Run(arguments), arguments.seeds
    if len(seeds) == 1:
        print(generate(seeds[0]), flush=True)
    differences: list[Difference] = []
    for start in range(0, len(seeds), arguments.batch):
        part = seeds[start : start + arguments.batch]
        found = sorted(run.check(part))
        print(f"{'FAIL' if found else 'pass'}  {part.start}..{part.stop}", *found, sep="\n", flush=True)
        differences += found
    if differences and len(seeds) > 1:
        print(f"To see and run one program alone: {sys.argv[0]} {differences[0].seed}")
    return summarize(len(seeds), differences)


if __name__ == "__main__":
    sys.exit(main())
