#!/usr/bin/env python3
"""Packs the tests of LLVM modules that other compilers wrote. See docs/device-tests.md."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from device_tests import Toolchain
from foreign.programs import CUDA_TESTS, HERE, PROGRAMS, ROOT, Workshop
from harness.job import BACKENDS, MODES


def compile_module(pipeline: Path, module: Path, mode: str, folder: Path) -> None:
    """Leaves MODULE-MODE-BACKEND.ptx in `folder`."""
    name = f"{module.stem}-{mode}"
    options = {"in.path": module, "release": str(mode == "release").lower()}
    options |= {f"{backend}.copy_to": folder / f"{name}-{backend}.ptx" for backend in BACKENDS}
    command = [pipeline, "run", HERE / "compile.yaml", "--out", module.with_name(name)]
    command += [word for key, value in options.items() for word in ("--set", f"{key}={value}")]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        sys.exit(f"FAILED {name}\n{result.stdout}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(PROGRAMS)} (default: all)")
    parser.add_argument("--mode", choices=MODES, help="default: both")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.names) - set(PROGRAMS):
        parser.error(f"no program is named '{unknown.pop()}'; there are: {', '.join(PROGRAMS)}")
    names = arguments.names or list(PROGRAMS)
    modes = [arguments.mode] if arguments.mode else MODES

    folder, tools = arguments.folder.resolve(), Toolchain.of_build(arguments.build)
    shop = Workshop(folder, arguments.build.resolve(), tools.rustc)
    shop.sources.mkdir(parents=True, exist_ok=True)

    def build(name: str) -> None:
        module = shop.sources / f"{name}.ll"
        PROGRAMS[name].write(shop, module)
        for mode in modes:
            compile_module(tools.pipeline, module, mode, folder)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, names))

    scripts = [*CUDA_TESTS.glob("*.py"), ROOT / "emulator/sweep/driver.py", *HERE.glob("checks/*.py")]
    for script in [*scripts, HERE / "run-all"]:
        shutil.copy(script, folder)
    lines = [
        f"{PROGRAMS[name].script} {name}-{mode}-{backend}.ptx{' --unoptimized' * (mode == 'debug')}\n"
        for name in names
        for mode in modes
        for backend in BACKENDS
    ]
    (folder / "checks").write_text("".join(lines))


if __name__ == "__main__":
    main()
