#!/usr/bin/env python3
"""Launches compiled indexing programs through the Driver API, and names those that differ from the host.

A copy of this file is the `run` of a pack, so it needs only Python's standard library.
"""

import argparse
import ctypes
import functools
import hashlib
import json
import lzma
import math
import mmap
import multiprocessing
import os
import re
import sys
import tempfile
import time
import zlib
from ctypes import byref, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

FORMAT = {"format": "oxide-indexing-programs", "version": 1}
# Has `kernel`, `shape`, `arguments`, and either `panics` or the `checksums` of what the kernel may write.
Case = dict[str, Any]
# An integer, or a slice: `size` of an element, `length`, `skew` (bytes before it), `pool` and `writable`.
Argument = Any
# A kernel's name, and whether it had to panic.
Launched = tuple[str, bool]

POOL_BYTES = 1 << 19
# Longer slices are read-only, and lie in one vast buffer, which is zero except around these offsets.
LONGEST = 1 << 14
LANDMARKS = (1 << 14, 1 << 31, 1 << 32, 1 << 33, 1 << 34)
VAST_BYTES = LANDMARKS[-1] + POOL_BYTES
ERRORS = {700: "a stray access", 702: "no end", 710: "a report", 716: "a misaligned access", 719: "a trap"}
TIMEOUT_SECONDS = 20


@functools.cache
def pool(name: str) -> bytes:
    """What slices hold: `random` bytes, whose words are finite floats, or `small` words."""
    data = bytearray(hashlib.shake_128(b"indexing").digest(POOL_BYTES))
    if name == "small":
        return b"".join(bytes((byte % 19, 0, 0, 0)) for byte in data[::4])
    data[3::4] = bytes(byte & 0xBF for byte in data[3::4])
    return bytes(data)


def contents(slice: Argument, position: int) -> bytes:
    """Of the allocation for the argument at that position."""
    start, size = position * 1024, slice["skew"] + slice["length"] * slice["size"]
    return pool(slice["pool"])[start : start + max(1, size)]


def is_vast(slice: Argument) -> bool:
    return bool(slice["size"] and slice["length"] > LONGEST)


def landmarks() -> list[tuple[int, bytes]]:
    return [(at - (1 << 14), pool("random")[k << 15 :][: 1 << 15]) for k, at in enumerate(LANDMARKS)]


@functools.cache
def vast_on_host() -> int:
    """Its address. Pages that nothing touches take no memory."""
    no_reserve = 0x4000
    memory = mmap.mmap(-1, VAST_BYTES, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | no_reserve)
    for at, data in landmarks():
        memory[at : at + len(data)] = data
    vast_on_host.__dict__["memory"] = memory
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


def slots(arguments: list[Argument], addresses: dict[int, int]) -> Any:
    """The `kernelParams` for slices at these addresses, by position. Each has room for any parameter."""
    values = []
    for position, each in enumerate(arguments):
        values += [each] if isinstance(each, int) else [addresses[position] + each["skew"], each["length"]]
    data = [value.to_bytes(128, "little") for value in values]
    return (ctypes.c_char_p * len(data))(*data)


def split_kernels(ptx: str) -> dict[str, str]:
    """A module for each kernel. A fault ends the context, so a module is loaded again and again."""
    common, kernels, end = "", {}, 0
    for entry in re.finditer(r"^\.visible \.entry (\w+)", ptx, re.M):
        common, depth = common + ptx[end : entry.start()], 0
        for brace in re.compile("[{}]").finditer(ptx, entry.end()):
            depth, end = depth + (1 if brace[0] == "{" else -1), brace.end()
            if depth == 0:
                break
        kernels[entry[1]] = ptx[entry.start() : end]
    return {name: f"{common}{ptx[end:]}\n{text}\n" for name, text in kernels.items()}


class Device:
    """The GPU, or the emulator if that is given. A GPU takes no launch after a fault."""

    def __init__(self, emulator: Path | None) -> None:
        os.environ |= {"OXIDE_EMULATOR_THREADS": "1", "OXIDE_EMULATOR_TIMEOUT": str(TIMEOUT_SECONDS)}
        self.driver, self.emulated = ctypes.CDLL(str(emulator or "libcuda.so.1")), bool(emulator)
        self.context, self.module, self.ptx, self.vast = c_void_p(), c_void_p(), "", 0
        self.launched: list[Launched] = []
        self.call("cuInit", 0)

    def call(self, name: str, *arguments: Any) -> None:
        if error := getattr(self.driver, name)(*arguments):
            raise RuntimeError(f"{name} gave error {error}")

    def function(self, ptx: str, kernel: str) -> c_void_p:
        if not self.context:
            self.call("cuCtxCreate_v2", byref(self.context), 0, 0)
            if "__assertfail" in ptx:
                self.call("cuCtxSetLimit", 0, c_size_t(8192))
        if ptx != self.ptx:
            self.call("cuModuleLoadData", byref(self.module), ptx.encode())
            self.ptx = ptx
        function = c_void_p()
        self.call("cuModuleGetFunction", byref(function), self.module, kernel.encode())
        return function

    def close(self) -> None:
        if self.context and self.emulated:
            self.driver.cuCtxDestroy_v2(self.context)
        self.context, self.ptx, self.vast = c_void_p(), "", 0

    def allocate(self, size: int) -> int:
        address = c_uint64()
        self.call("cuMemAlloc_v2", byref(address), c_size_t(size))
        return address.value

    def upload(self, address: int, data: bytes) -> int:
        self.call("cuMemcpyHtoD_v2", c_uint64(address), data, c_size_t(len(data)))
        return address

    def vast_buffer(self) -> int:
        if not self.vast and self.emulated:
            self.vast = vast_on_host()
            self.call("cuMemHostRegister_v2", c_void_p(self.vast), c_size_t(VAST_BYTES), 2)
        elif not self.vast:
            self.vast = self.allocate(VAST_BYTES)
            self.call("cuMemsetD32_v2", c_uint64(self.vast), 0, c_size_t(VAST_BYTES // 4))
            for at, data in landmarks():
                self.upload(self.vast + at, data)
        return self.vast

    def wait(self) -> int:
        deadline, not_ready = time.monotonic() + TIMEOUT_SECONDS, 600
        while self.driver.cuStreamQuery(None) == not_ready:
            if time.monotonic() > deadline:
                return 702
        return int(self.driver.cuCtxSynchronize())

    def launch(self, ptx: str, case: Case) -> tuple[int, str, list[int]]:
        """The error, what the driver printed, and the checksums."""
        function, arguments = self.function(ptx, case["kernel"]), case["arguments"]
        slices = {k: each for k, each in enumerate(arguments) if not isinstance(each, int)}
        data = {k: contents(each, k) for k, each in slices.items() if not is_vast(each)}
        addresses = {
            k: self.upload(self.allocate(len(data[k])), data[k]) if k in data else self.vast_buffer()
            for k in slices
        }
        x, y, columns, rows = case["shape"]
        self.launched.append((case["kernel"], "panics" in case))
        with tempfile.TemporaryFile() as printed:
            standard_error = os.dup(2)
            os.dup2(printed.fileno(), 2)
            parameters = slots(arguments, addresses)
            error = self.driver.cuLaunchKernel(function, columns, rows, 1, x, y, 1, 0, None, parameters, None)
            error = error or self.wait()
            os.dup2(standard_error, 2)
            os.close(standard_error)
            if error:
                self.close()
                printed.seek(0)
                return error, printed.read().decode(errors="replace"), []
        checksums = []
        for k in data:
            if slices[k]["writable"]:
                result = ctypes.create_string_buffer(len(data[k]))
                self.call("cuMemcpyDtoH_v2", result, c_uint64(addresses[k]), c_size_t(len(result)))
                checksums.append(zlib.crc32(result.raw))
            self.call("cuMemFree_v2", c_uint64(addresses[k]))
        return 0, "", checksums


def problem(case: Case, reports: bool, error: int, printed: str, checksums: list[int]) -> str:
    """Empty if the launch did as the host did."""
    panics = case.get("panics")
    got = " ".join([ERRORS.get(error, f"error {error}"), *printed.split()]) if error else "no panic"
    if not panics:
        if error:
            return f"{got}; the host does not panic"
        return (
            ""
            if checksums == case["checksums"]
            else f"checksums {checksums}, but {case['checksums']} on the host"
        )
    report = re.search(
        r"([^/\s]+:\d+): Rust panic: block: (\S+), thread: (\S+) Assertion `(.*)` failed", printed
    )
    if error == (710 if reports else 719) and (
        not reports or (report and " ".join(report.groups()) in panics)
    ):
        return ""
    return f"{got}; the host panics: {panics[0]}"


def check(
    device: Device, configuration: str, ptx: str, cases: list[Case], deadline: float = math.inf
) -> list[tuple[str, str]]:
    """The first difference of each kernel."""
    found: dict[str, str] = {}
    modules = split_kernels(ptx) if device.emulated or len(cases) == 1 else {}
    for case in cases:
        kernel = case["kernel"]
        if kernel in found or time.monotonic() > deadline:
            continue
        error, printed, checksums = device.launch(modules.get(kernel, ptx), case)
        if text := problem(case, "report" in configuration, error, printed, checksums):
            found[kernel] = f"{kernel} ({configuration}) with {case['text']}: {text}"
        if error and not device.emulated:
            break
    device.close()
    return list(found.items())


def summarize(programs: int, launched: list[Launched], differences: list[tuple[str, str]]) -> int:
    """Returns the exit status."""
    names, panics = sorted({name for name, _ in differences}), sum(must for _, must in launched)
    counts = f"{programs} programs, {len(launched)} launches, {panics} of which must panic"
    print(f"{counts}; {len(names)} differ{':' if names else ''}", *names)
    return 1 if names or not launched else 0


def _check_in_new_process(
    emulator: Path | None, deadline: float, task: tuple[str, str, list[Case]]
) -> tuple[list[tuple[str, str]], list[Launched]]:
    if time.monotonic() > deadline:
        return [], []
    device = Device(emulator)
    return check(device, *task, deadline), device.launched


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Runs the packed indexing programs beside this script on a GPU."
    )
    parser.add_argument("pattern", nargs="?", default="", help="only the batches whose names contain this")
    parser.add_argument(
        "--jobs", "-j", type=int, default=4, help="processes, of which each may take 17 GB of the GPU"
    )
    parser.add_argument(
        "--panics", type=int, default=32, metavar="N", help="launches that must panic. Default: 32"
    )
    parser.add_argument("--seconds", type=float, default=math.inf, help="start no launch after this time")
    parser.add_argument("--emulator", type=Path, metavar="LIBRARY", help="use this, and not the GPU")
    arguments = parser.parse_args()
    deadline, passing, failing = time.monotonic() + arguments.seconds, [], []
    for path in sorted(Path(__file__).resolve().parent.glob("*.json.xz")):
        if arguments.pattern not in path.name:
            continue
        batch = json.loads(lzma.decompress(path.read_bytes()))
        if not FORMAT.items() <= batch.items():
            sys.exit(f"error: {path} is of another format; pack it again")
        for configuration, ptx in batch["ptx"].items():
            module = (configuration, ptx)
            passing.append((*module, [case for case in batch["cases"] if "panics" not in case]))
            failing += [(*module, [case]) for case in batch["cases"] if "panics" in case]
    count = max(0, min(arguments.panics, len(failing)))
    tasks = [failing[k * len(failing) // count] for k in range(count)] + passing
    differences, launched = [], []
    work = functools.partial(_check_in_new_process, arguments.emulator, deadline)
    pool("random"), pool("small")  # Once, for all processes.
    with multiprocessing.get_context("fork").Pool(arguments.jobs, maxtasksperchild=1) as processes:
        for found, made in processes.imap_unordered(work, tasks):
            launched += made
            differences += found
            print("".join(f"{text}\n" for _, text in found), end="", flush=True)
    if time.monotonic() > deadline:
        print(f"The time ran out: {sum(len(cases) for _, _, cases in tasks)} launches were planned.")
    return summarize(len({kernel for kernel, _ in launched}), launched, differences)


if __name__ == "__main__":
    sys.exit(main())
