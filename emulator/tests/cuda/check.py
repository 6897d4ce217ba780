"""Runs the kernels of inputs/kernels.cu through the Driver API, and checks them against NumPy and Python.

To prove the checks themselves, copy this folder's scripts, emulator/sweep/driver.py and the PTX to one folder
on a machine with a Hopper GPU, and run `python3 check.py FILE.ptx` there.
"""

import argparse
import ctypes
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import arithmetic
import blocks
import groups
import language
import numpy as np
import services
from driver import GPU_LIBRARY, Device, DriverError
from harness import Harness

LIMIT_STACK_SIZE = 0

Checks = dict[str, Callable[[Harness], None]]


def checks_in(*scopes: dict[str, Any]) -> Checks:
    return {
        name.removeprefix("check_"): function
        for scope in scopes
        for name, function in scope.items()
        if name.startswith("check_")
    }


# The last check of `services` ends the context.
CHECKS = checks_in(*map(vars, (arithmetic, blocks, groups, language, services)))


def main(checks: Checks) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ptx", type=Path)
    parser.add_argument("--library", default=GPU_LIBRARY, help="the driver (default: %(default)s)")
    parser.add_argument("--only", action="append", choices=checks, metavar="CHECK")
    parser.add_argument("--skip", action="append", choices=checks, metavar="CHECK", default=[])
    parser.add_argument("--unoptimized", action="store_true", help="have the driver assemble at level 0")
    arguments = parser.parse_args()

    device = Device(arguments.library)
    # Unoptimized recursion needs more than the default stack.
    device.call("cuCtxSetLimit", LIMIT_STACK_SIZE, ctypes.c_size_t(16384))
    module = device.load(arguments.ptx.read_text(), optimize=not arguments.unoptimized)
    names = arguments.only or [name for name in checks if name not in arguments.skip]
    for name in arguments.skip:
        print(f"SKIPPED {name}")
    passed = 0
    for name in names:
        try:
            checks[name](Harness(module, np.random.default_rng(1)))
            passed += 1
        except (AssertionError, DriverError):
            print(f"FAILED {name}\n{traceback.format_exc()}", flush=True)
    print(f"{arguments.ptx.name}: {passed} of {len(names)} checks passed on {device.name}")
    return int(passed != len(names))


if __name__ == "__main__":
    sys.exit(main(CHECKS))
