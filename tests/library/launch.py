"""Launches the cases of one module in worker processes, and judges how each ended."""

import ctypes
import json
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from library import worker
from library.cases import Case, Outcome

GPU_LIBRARY = "libcuda.so.1"
HEAP_BYTES = 256 << 20
# The driver reserves a stack for every thread that could be resident: on an H100, 270 MB for each KB.
SMALL_STACK, LARGE_STACK = 24 << 10, 192 << 10
_WORKERS = threading.Semaphore(8)
_ENDING = re.compile(rf"\n{worker.MARK}(.*)\n")
# How the NVIDIA driver and the emulator print a failed `__assertfail`.
_PANIC = re.compile(r"Rust panic: .*?[Aa]ssertion `(.*)` failed", re.DOTALL)
_TRAPS = ("CUDA_ERROR_LAUNCH_FAILED", "CUDA_ERROR_ILLEGAL_INSTRUCTION")


@dataclass(frozen=True)
class Device:
    library: str
    stack_bytes: int

    @property
    def name(self) -> str:
        return "gpu" if self.library == GPU_LIBRARY else "emulator"


def has_gpu() -> bool:
    try:
        ctypes.CDLL(GPU_LIBRARY)
    except OSError:
        return False
    return True


def judge(panics: str | None, ending: str, printed: str) -> Outcome:
    """A `should_panic` test passes only if a panic was reported, with the text that it names."""
    report = _PANIC.search(printed) if ending.startswith("CUDA_ERROR_ASSERT") else None
    if ending == worker.TIMEOUT:
        return Outcome.TIMEOUT
    if ending == worker.FINISHED:
        return Outcome.PASS if panics is None else Outcome.WRONG_END
    if panics is None:
        return Outcome.PANIC if report or ending.startswith(_TRAPS) else Outcome.FAULT
    if report:
        return Outcome.PASS if panics in report[1] else Outcome.WRONG_END
    return Outcome.FAULT


def launch(device: Device, module: Path, cases: Sequence[Case], limit: Callable[[Case], float]) -> None:
    """Gives each case its outcome. `limit` gives a case's seconds."""
    while cases:
        job = {
            "library": device.library,
            "emulated": device.name == "emulator",
            "stack": device.stack_bytes,
            "heap": HEAP_BYTES,
            "module": str(module),
            "optimize": cases[0].mode == "release",
            "tests": [(case.index, limit(case)) for case in cases],
        }
        command = [sys.executable, "-I", "-S", worker.__file__, json.dumps(job)]
        with _WORKERS if device.name == "gpu" else nullcontext():
            process = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        *parts, rest = _ENDING.split(process.stdout.decode(errors="replace"))
        endings = [
            (*json.loads(line), printed) for printed, line in zip(parts[::2], parts[1::2], strict=True)
        ]
        if process.returncode == -signal.SIGALRM:
            endings.append((worker.TIMEOUT, limit(cases[len(endings)]), rest))
        elif process.returncode != 0:
            # With no test behind it, the module itself is at fault.
            endings += [(f"the worker ended with {process.returncode}", 0, rest)] * (
                1 if endings else len(cases)
            )
        for case, (ending, seconds, printed) in zip(cases, endings, strict=False):
            case.outcome = judge(case.panics, ending, printed)
            case.detail = (
                "" if case.outcome == Outcome.PASS else f"{ending}\n{printed.strip()[-3000:]}".strip()
            )
            case.device, case.seconds = device.name, round(seconds, 3)
        cases = cases[len(endings) :]


def launch_alone(device: Device, module: Path, cases: Sequence[Case], limit: Callable[[Case], float]) -> None:
    """Another try for cases that may have lacked stack or time on a shared GPU, once nothing else runs."""
    if device.name == "gpu":
        # A stack overflow may give the same error as a trap.
        again = [case for case in cases if case.outcome in (Outcome.FAULT, Outcome.PANIC, Outcome.TIMEOUT)]
        launch(Device(device.library, LARGE_STACK), module, again, limit)
