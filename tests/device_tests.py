#!/usr/bin/env python3
"""Compiles, packs or runs the tests in language/ and simt/. See docs/device-tests.md."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import language
import simt
from harness.job import MODES, Job

HERE = Path(__file__).resolve().parent
ACTIONS = {
    "write": "only write the sources, data and configs",
    "compile": "compile through both backends and ptxas",
    "pack": "write pack folders, and a `run-all` script for a machine with a GPU",
    "run": "pack, then run all",
}


@dataclass
class Toolchain:
    pipeline: Path
    rustc: Path

    @staticmethod
    def of_build(build: Path) -> "Toolchain":
        cache = build / "CMakeCache.txt"
        if not cache.exists():
            sys.exit(f"error: {build} is not a build folder; run ./dev build, or give --build")
        entries = (line.partition("=") for line in cache.read_text().splitlines())
        root = next((value for key, _, value in entries if key.startswith("OXIDE_RUST_ROOT:")), "")
        return Toolchain(
            build.resolve() / "bin/oxide-pipeline", Path(root, "bin/rustc") if root else Path("rustc")
        )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=ACTIONS, help="; ".join(f"{k}: {v}" for k, v in ACTIONS.items()))
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument(
        "names", nargs="*", help="`language`, `simt`, or single tests of either (default: all)"
    )
    parser.add_argument("--mode", choices=MODES, help="default: both")
    parser.add_argument("--each", action="store_true", help="compile each SIMT topic apart from the others")
    parser.add_argument("--build", type=Path, default=HERE.parent / "build", help="the build folder")
    arguments = parser.parse_intermixed_args()
    known = ["language", "simt", *language.names(), *simt.names()]
    for name in arguments.names:
        if name not in known:
            parser.error(f"no test is named '{name}'; there are: {', '.join(known)}")
    return arguments


def select_jobs(wanted: list[str], each: bool, rustc: Path) -> list[Job]:
    def chosen(suite: str, names: list[str]) -> list[str]:
        return [name for name in names if not wanted or suite in wanted or name in wanted]

    topics = chosen("simt", simt.names())
    groups = {f"simt-{name}": [name] for name in topics} if each or not topics else {"simt": topics}
    return language.jobs(chosen("language", language.names()), rustc) + simt.jobs(groups)


def succeeds(name: str, command: list[str | Path]) -> bool:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(f"built  {name}" if result.returncode == 0 else f"FAILED {name}\n{result.stdout}", flush=True)
    return result.returncode == 0


def main() -> int:
    arguments = parse_arguments()
    action, folder = arguments.action, arguments.folder.resolve()
    tools = Toolchain.of_build(arguments.build)
    checks: list[str] = []
    commands: dict[str, list[str | Path]] = {}
    for job in select_jobs(arguments.names, arguments.each, tools.rustc):
        for mode in [arguments.mode] if arguments.mode else MODES:
            name = f"{job.name}-{mode}"
            config = job.write(folder / "sources" / name, mode, launches=action != "compile")
            if action == "write":
                print(config)
            elif action == "compile":
                commands[name] = [tools.pipeline, "run", config, "--out", folder / name]
            else:
                commands[name] = [tools.pipeline, "pack", config, "-o", folder / name]
                checks += [f"{name} {stage}" for stage in job.failure_reports()] or [name]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        built = list(pool.map(succeeds, commands, commands.values()))
    if checks:
        (folder / "checks").write_text("\n".join(checks) + "\n")
        shutil.copy(HERE / "harness/run-all", folder)
    if action == "run":
        built.append(subprocess.run(folder / "run-all").returncode == 0)
    return 0 if all(built) else 1


if __name__ == "__main__":
    sys.exit(main())
