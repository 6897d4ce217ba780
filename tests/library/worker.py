"""Loads one module and launches its tests in turn, until one fails and so spoils the context.

    worker.py JOB_AS_JSON

The driver writes its reports to the standard streams. After each test, a line that starts with MARK gives the
ending and the seconds. The standard library is all that this needs.
"""

import ctypes
import json
import os
import signal
import sys
import time
from typing import Any

MARK = "\x1e"
FINISHED, UNFINISHED, TIMEOUT = "finished", "ended early", "time-out"
_LIMIT_STACK, _LIMIT_HEAP, _JIT_OPTIMIZATION_LEVEL = 0, 2, 7


class DriverError(Exception):
    pass


class Kernel:
    def __init__(self, job: Any) -> None:
        self._driver = ctypes.CDLL(job["library"])
        context, module = ctypes.c_void_p(), ctypes.c_void_p()
        self._function, self._finished = ctypes.c_void_p(), ctypes.c_uint64()
        self._call("cuInit", 0)
        self._call("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
        self._call("cuCtxSetCurrent", context)
        self._call("cuCtxSetLimit", _LIMIT_STACK, ctypes.c_size_t(job["stack"]))
        self._call("cuCtxSetLimit", _LIMIT_HEAP, ctypes.c_size_t(job["heap"]))
        option, level = ctypes.c_int(_JIT_OPTIMIZATION_LEVEL), ctypes.c_void_p(0)
        with open(job["module"], "rb") as file:
            options = (0 if job["optimize"] else 1, ctypes.byref(option), ctypes.byref(level))
            self._call("cuModuleLoadDataEx", ctypes.byref(module), file.read(), *options)
        self._call("cuModuleGetFunction", ctypes.byref(self._function), module, b"run_test")
        self._call("cuMemAlloc_v2", ctypes.byref(self._finished), ctypes.c_size_t(4))

    def _call(self, function: str, *arguments: object) -> None:
        if (code := getattr(self._driver, function)(*arguments)) != 0:
            name = ctypes.c_char_p()
            self._driver.cuGetErrorName(code, ctypes.byref(name))
            raise DriverError(f"{(name.value or b'%d' % code).decode()} from {function}")

    def launch(self, index: int) -> str:
        number, finished = ctypes.c_uint64(index), ctypes.c_uint32(0)
        arguments = (ctypes.c_void_p * 2)(ctypes.addressof(number), ctypes.addressof(self._finished))
        try:
            self._call("cuMemcpyHtoD_v2", self._finished, ctypes.byref(finished), ctypes.c_size_t(4))
            self._call("cuLaunchKernel", self._function, 1, 1, 1, 1, 1, 1, 0, None, arguments, None)
            self._call("cuCtxSynchronize")
            self._call("cuMemcpyDtoH_v2", ctypes.byref(finished), self._finished, ctypes.c_size_t(4))
        except DriverError as error:
            return str(error)
        return FINISHED if finished.value == 1 else UNFINISHED


def _report(ending: str, seconds: float) -> None:
    ctypes.CDLL(None).fflush(None)
    os.write(1, f"\n{MARK}{json.dumps([ending, seconds])}\n".encode())


def _run_on_gpu(kernel: Kernel, index: int, limit: float) -> bool:
    """The alarm ends the process, even inside the driver."""
    start = time.monotonic()
    signal.setitimer(signal.ITIMER_REAL, limit)
    ending = kernel.launch(index)
    signal.setitimer(signal.ITIMER_REAL, 0)
    _report(ending, time.monotonic() - start)
    return ending == FINISHED


def _run_on_emulator(kernel: Kernel, index: int, limit: float) -> bool:
    """A fork saves loading the module again after a failure. CPU time hardly depends on other programs."""
    if (child := os.fork()) == 0:
        signal.setitimer(signal.ITIMER_PROF, limit)
        ending = kernel.launch(index)
        signal.setitimer(signal.ITIMER_PROF, 0)
        _report(ending, time.process_time())
        os._exit(0)
    if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != 0:
        _report(TIMEOUT if status == -signal.SIGPROF else f"the emulator ended with status {status}", limit)
    return True


def main() -> None:
    job = json.loads(sys.argv[1])
    kernel = Kernel(job)
    # Loading may be put off until the first launch, and is no part of a test's time.
    if (ending := kernel.launch(2**32)) != UNFINISHED:
        sys.exit(f"a launch that runs no test ended with: {ending}")
    run = _run_on_emulator if job["emulated"] else _run_on_gpu
    for index, limit in job["tests"]:
        if not run(kernel, index, limit):
            break
    os._exit(0)


if __name__ == "__main__":
    main()
