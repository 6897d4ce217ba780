#!/usr/bin/env python3
"""Launches the library tests of this pack on the GPU, and holds them against the expectations."""

import argparse
import lzma
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

from library import cases
from library.cases import Case, Outcome
from library.expectations import SECONDS, Expectations, report
from library.launch import GPU_LIBRARY, SMALL_STACK, Device, launch, launch_alone

HERE = Path(__file__).resolve().parent


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("words", nargs="*", help="run only the cases whose labels hold all of these")
    add("--panics", choices=["only", "none"], help="choose by `should_panic`; each of those costs a process")
    add("--resume", action="store_true", help="keep the outcomes in the results that were as expected")
    add("--results", type=Path, default=HERE / "results.json", help="where every outcome is kept")
    add("--seconds", type=float, default=SECONDS, help="the time limit for one test")
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="ptxas runs at once")
    add("--ptxas", default=shutil.which("ptxas") or shutil.which("/usr/local/cuda/bin/ptxas"))
    add("--link", action=argparse.BooleanOptionalAction, default=True, help="nvlink debug modules: faster")
    add("--library", default=GPU_LIBRARY, help="the driver, or the emulator's library")
    return parser.parse_args()


class Run:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self.arguments, self.scratch, self.start = arguments, scratch, time.monotonic()
        self.expectations = Expectations(HERE / "expectations.toml", arguments.seconds)
        self.device = Device(arguments.library, SMALL_STACK)
        self.cases = cases.load(arguments.results if arguments.resume else HERE / "cases.json")
        self.chosen = [case for case in self.cases if self.is_chosen(case)]
        self.by_module: dict[str, list[Case]] = {}
        for case in self.chosen:
            case.device = self.device.name
            if case.module and not self.expectations.are_met(case):
                self.by_module.setdefault(case.module, []).append(case)
        self.images: dict[str, Path] = {}
        self.saving = threading.RLock()

    def is_chosen(self, case: Case) -> bool:
        kind = "none" if case.panics is None else "only"
        return self.arguments.panics in (None, kind) and all(w in case.label() for w in self.arguments.words)

    def surprises(self, module: str) -> list[Case]:
        return [case for case in self.by_module[module] if not self.expectations.are_met(case)]

    def assemble(self, module: str) -> None:
        """With no ptxas the driver compiles the PTX, and keeps the result in its cache."""
        ptx, ptxas = self.scratch / Path(module).stem, self.arguments.ptxas
        ptx.write_bytes(lzma.decompress((HERE / module).read_bytes()))
        if ptxas is None or self.device.name != "gpu":
            self.images[module] = ptx
            return
        cubin, part = ptx.with_suffix(".cubin"), ptx.with_suffix(".o")
        is_debug = self.by_module[module][0].mode == "debug"
        commands = [[ptxas, "-O0" if is_debug else "-O3", ptx, "-o", cubin]]
        if is_debug and self.arguments.link:
            commands = [
                [ptxas, "-O0", "-c", ptx, "-o", part],
                [Path(ptxas).with_name("nvlink"), part, "-o", cubin],
            ]
        for command in commands:
            done = subprocess.run([*command, "-arch=sm_90"], capture_output=True, text=True)
            if done.returncode != 0:
                for case in self.by_module[module]:
                    case.outcome = Outcome.REFUSED
                    case.detail = (
                        f"{command[0]} ended with {done.returncode} on {module}\n{done.stderr[-500:]}"
                    )
                return
        self.images[module] = cubin

    def launch(self, module: str) -> None:
        if module in self.images:
            launch(self.device, self.images[module], self.by_module[module], self.expectations.limit)
        self.save(module)

    def save(self, module: str) -> None:
        with self.saving:
            cases.save(self.arguments.results, self.cases)
            progress = (
                f"{time.monotonic() - self.start:4.0f} s  {module}: {len(self.surprises(module))} unexpected"
            )
            print(progress, file=sys.stderr, flush=True)

    def work(self) -> None:
        def cost(module: str) -> tuple[int, int]:
            return sum(c.panics is not None for c in self.by_module[module]), (HERE / module).stat().st_size

        modules = sorted(self.by_module, key=cost, reverse=True)
        with (
            ThreadPoolExecutor(len(modules) + 1) as launchers,
            ThreadPoolExecutor(self.arguments.jobs) as pool,
        ):

            def run(module: str) -> None:
                assembled[module].result()
                self.launch(module)

            assembled = {module: pool.submit(self.assemble, module) for module in modules}
            list(launchers.map(run, modules))
        for module, image in self.images.items():
            if again := self.surprises(module):
                launch_alone(self.device, image, again, self.expectations.limit)
                self.save(module)

    def finish(self) -> NoReturn:
        """Also when the run is cut short. Cases that it did not reach are `pending`, and fail it."""
        with self.saving:
            cases.save(self.arguments.results, self.cases)
            passed = report(self.chosen, self.expectations)
            sys.stdout.flush()
            shutil.rmtree(self.scratch, ignore_errors=True)
            os._exit(0 if passed else 1)


def main() -> None:
    run = Run(parse_arguments(), Path(tempfile.mkdtemp()))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: run.finish())
    run.work()
    run.finish()


if __name__ == "__main__":
    main()
