#!/usr/bin/env python3
"""Compares random kernels that loop over slices with native rustc. See docs/random-programs.md."""

import argparse
import shutil
import sys
from pathlib import Path

from device_tests import HERE, Toolchain
from random_programs.indexing.arguments import choose_cases
from random_programs.indexing.batch import PANICS, add_to_pack, compile_batch
from random_programs.indexing.generator import generate
from random_programs.indexing.launch import Case, Device, check, summarize
from random_programs.indexing.oracle import Oracle, Program
from random_tests import seed_range


def programs_of(text: str) -> list[Program]:
    if not text.endswith(".rs"):
        return [Program(generate(seed)) for seed in seed_range(text)]
    try:
        return [Program(Path(text).read_text())]
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {text}: {error.strerror}") from error


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "programs",
        type=programs_of,
        nargs="+",
        help="a seed; FIRST..END, without END; or a program's FILE.rs",
    )
    add("--panic", choices=PANICS, help="default: both")
    add(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a setting, such as an optimization's switch",
    )
    add("--batch", type=int, default=25, metavar="N", help="programs in a module. Default: 25")
    add("--pack", type=Path, metavar="FOLDER", help="also keep the PTX there, for a machine with a GPU")
    add("--out", type=Path, metavar="FOLDER", help="where to work. Default: BUILD/indexing-programs")
    add("--build", type=Path, default=HERE.parent / "build", help="the build folder")
    arguments = parser.parse_args()
    if arguments.batch < 1:
        parser.error("--batch must be at least 1")
    return arguments


class Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments, self.tools = arguments, Toolchain.of_build(arguments.build)
        self.out: Path = (arguments.out or arguments.build / "indexing-programs").resolve()
        self.device = Device(arguments.build.resolve() / "lib/liboxide-emulator.so")

    def check(self, programs: list[Program]) -> list[tuple[str, str]]:
        """Keeps the files only of a lone program or of a batch with a difference."""
        name = f"{programs[0].name}-{programs[-1].name}"
        oracle = Oracle(programs, self.out / name / "host", self.tools.rustc)
        cases = [case for program in programs for case in choose_cases(program, oracle)]
        found = []
        for panic in [self.arguments.panic] if self.arguments.panic else PANICS:
            found += self.check_panic(programs, self.out / name, panic, cases)
        if not found and len(programs) > 1:
            shutil.rmtree(self.out / name)
        print(
            f"{'FAIL' if found else 'pass'}  {name}",
            *(text for _, text in sorted(found)),
            sep="\n",
            flush=True,
        )
        return found

    def check_panic(
        self, programs: list[Program], folder: Path, panic: str, cases: list[Case]
    ) -> list[tuple[str, str]]:
        names = [program.name for program in programs]
        ptx, errors = compile_batch(programs, folder, self.tools.pipeline, panic, self.arguments.set)
        found = []
        if errors and len(programs) > 1:
            # Finds the programs that do not compile, and checks the rest.
            for half in (programs[: len(programs) // 2], programs[len(programs) // 2 :]):
                found += self.check_panic(half, folder, panic, cases)
            return found or [
                (names[0], f"{names[0]} to {names[-1]} ({c}): {text}") for c, text in errors.items()
            ]
        cases = [case for case in cases if case["kernel"] in names]
        if self.arguments.pack:
            add_to_pack(self.arguments.pack, f"{names[0]}-{names[-1]}-{panic}", ptx, cases)
        for configuration, text in ptx.items():
            found += check(self.device, configuration, text, cases)
        return found + [(names[0], f"{names[0]} ({c}): {text}") for c, text in errors.items()]


def main() -> int:
    arguments = parse_arguments()
    run, programs = Run(arguments), [program for some in arguments.programs for program in some]
    if len(programs) == 1:
        print(programs[0].text, flush=True)
    differences = []
    for start in range(0, len(programs), arguments.batch):
        differences += run.check(programs[start : start + arguments.batch])
    return summarize(len(programs), run.device.launched, differences)


if __name__ == "__main__":
    sys.exit(main())
