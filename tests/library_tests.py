#!/usr/bin/env python3
"""Runs the Rust project's `coretests` and `alloctests` as kernels. See docs/library-tests.md."""

import argparse
import gc
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from library import pack
from library.cases import BACKENDS, MODES, Case, Outcome
from library.expectations import SECONDS, Expectations, report
from library.launch import GPU_LIBRARY, SMALL_STACK, Device, has_gpu, launch, launch_alone
from library.ledger import Ledger, Task, matches
from library.pipeline import Pipeline
from library.suites import SUITES

HERE = Path(__file__).resolve().parent
ACTIONS = {
    "run": "compile, launch and check here: on the GPU, or else on the emulator",
    "launch": "launch and check what is compiled",
    "report": "only show the last outcomes",
    "pack": "compile, and write archives for a machine with a GPU into FOLDER/packs",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=ACTIONS, help="; ".join(f"{k}: {v}" for k, v in ACTIONS.items()))
    parser.add_argument("folder", type=Path, help="where modules and outcomes are kept")
    parser.add_argument("patterns", nargs="*", help="tests or modules, such as `num::i8` or '*::test_pow'")
    parser.add_argument("--suite", choices=SUITES, help="default: both")
    parser.add_argument("--mode", choices=MODES, help="default: both")
    parser.add_argument("--backend", choices=BACKENDS, help="default: both")
    parser.add_argument("--resume", action="store_true", help="keep the export, and all that was as expected")
    parser.add_argument("--explain", action="store_true", help="compile every test with `panic: report`")
    parser.add_argument("--slow", action="store_true", help="expect the slow tests to pass too")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="the time limit for one test")
    parser.add_argument(
        "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="default: one for each core"
    )
    parser.add_argument("--build", type=Path, default=HERE.parent / "build", help="the build folder")
    parser.add_argument("--library", type=Path, help="the folder that holds the suites; default: rust-src's")
    parser.add_argument("--expectations", type=Path, default=HERE / "library/expectations.toml")
    arguments = parser.parse_intermixed_args()
    if not (arguments.build / "CMakeCache.txt").exists():
        parser.error(f"{arguments.build} is not a build folder; run ./dev build, or give --build")
    return arguments


class Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.pipeline = Pipeline(arguments.build.resolve())
        self.expectations = Expectations(arguments.expectations, arguments.seconds, arguments.slow)
        self.library = (arguments.library or self.pipeline.rust_library()).resolve()
        self.backends = [arguments.backend] if arguments.backend else BACKENDS
        if has_gpu() and os.environ.get("OXIDE_DEVICE") != "cpu":
            self.device = Device(GPU_LIBRARY, stack_bytes=SMALL_STACK)
        else:
            self.device = Device(str(self.pipeline.emulator()), stack_bytes=512 << 10)

    def chosen(self, ledger: Ledger) -> list[Case]:
        own = (case for case in ledger.cases.values() if case.backend in self.backends)
        return [case for case in own if matches(case.name, self.arguments.patterns)]

    def is_settled(self, case: Case | None) -> bool:
        if case is None or not self.arguments.resume:
            return False
        return self.expectations.are_met(case) or (
            self.arguments.action == "pack" and case.module is not None
        )

    def compile_tasks(self, ledger: Ledger) -> list[Task]:
        arguments = self.arguments

        def is_wanted(name: str) -> bool:
            known = (ledger.cases.get((name, backend)) for backend in self.backends)
            return matches(name, arguments.patterns) and not all(map(self.is_settled, known))

        if not arguments.resume:
            for case in self.chosen(ledger):
                del ledger.cases[case.name, case.backend]
        program = ledger.export(self.pipeline, self.library, arguments.patterns, reuse=arguments.resume)
        if program is None:
            return []
        return list(
            ledger.compile_tasks(
                self.pipeline, program, self.backends, is_wanted, self.expectations, arguments.explain
            )
        )

    def launch_tasks(self, ledger: Ledger) -> list[Task]:
        by_module: dict[str, list[Case]] = {}
        for case in self.chosen(ledger):
            if case.module and not self.is_settled(case):
                by_module.setdefault(case.module, []).append(case)
        return [own.copy for own in by_module.values()]

    def finish(self, ledger: Ledger, task: Task) -> None:
        own = task()
        for case in own:
            case.device = self.device.name
        if self.arguments.action != "pack":
            ledger.save()
            for module in sorted({case.module for case in own if case.module}):
                group = [case for case in own if case.module == module]
                launch(self.device, ledger.folder / module, group, self.expectations.limit)
        ledger.save()
        surprises = sum(c.outcome != Outcome.PENDING and not self.expectations.are_met(c) for c in own)
        progress = f"{ledger.folder.name}: {len(own)} cases from {own[0].name}, {surprises} unexpected"
        print(progress, file=sys.stderr, flush=True)

    def work(self, ledger: Ledger) -> None:
        tasks = self.launch_tasks(ledger) if self.arguments.action == "launch" else self.compile_tasks(ledger)
        with ThreadPoolExecutor(self.arguments.jobs) as pool:
            list(pool.map(lambda task: self.finish(ledger, task), tasks))
        for case in self.chosen(ledger):
            if case.module and not self.expectations.are_met(case):
                launch_alone(self.device, ledger.folder / case.module, [case], self.expectations.limit)
        ledger.save()


def main() -> int:
    arguments = parse_arguments()
    # The collector would walk millions of entries of MIR again and again.
    gc.disable()
    run, folder = Run(arguments), arguments.folder.resolve()
    ledgers = [
        Ledger(folder, suite, mode)
        for suite in ([arguments.suite] if arguments.suite else SUITES)
        for mode in ([arguments.mode] if arguments.mode else MODES)
    ]
    if arguments.action != "report":
        for ledger in ledgers:
            run.work(ledger)
    chosen = [(ledger, run.chosen(ledger)) for ledger in ledgers]
    every = [case for _, own in chosen for case in own]
    if not every:
        sys.exit("error: no test was chosen")
    if arguments.action == "pack":
        print(*pack.write(chosen, arguments.expectations, folder / "packs"), sep="\n")
        return 0

    unused = []
    if not arguments.patterns and not arguments.mode:
        for suite in sorted({case.suite for case in every}):
            unused += run.expectations.unused(suite, list({c.name for c in every if c.suite == suite}))
    for pattern in unused:
        print(f"UNUSED expectation: {pattern}")
    return 0 if report(every, run.expectations) and not unused else 1


if __name__ == "__main__":
    sys.exit(main())
