#!/usr/bin/env python3
"""Compares kernels with what the GPU can do at best. It needs PyTorch, and exits 1 if a target is missed."""

import argparse
import ctypes
import json
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

# For each kernel of kernels.yaml: the bytes that it must move, over the setting `n`.
BYTES_PER_ELEMENT = {"saxpy": 12, "reduce": 8, "transpose": 8}
BANDWIDTH_TARGET = 0.90
PRODUCT_TARGET = 0.85
SIZE = 4096
# These are examples/wgmma-matmul's.
THREADS, SHARED_BYTES, BOX_COLUMNS, BOX_ROWS = 384, 212_992, 64, (128, 256, 16)

Work = Callable[[], object]


def take_turns(works: dict[str, Work], batch: int = 10, rounds: int = 30) -> dict[str, float]:
    """The median microseconds of one call of each."""
    samples: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            work()  # The batch is queued behind this call, so the host's latency is not measured.
            start.record()
            for _ in range(batch):
                work()
            stop.record()
            stop.synchronize()
            samples[name].append(start.elapsed_time(stop) * 1000 / batch)
    return {name: statistics.median(times) for name, times in samples.items()}


def compare_with_copy(report: dict[str, Any]) -> bool:
    source = torch.rand(1 << 28, device="cuda")
    target = torch.empty_like(source)
    ceiling = 2 * source.nbytes / take_turns({"copy": lambda: target.copy_(source)})["copy"]
    print(f"copy of 1 GiB: {ceiling / 1e6:.2f} TB/s, read and written")
    elements = int(report["config"]["settings"]["side"]) ** 2
    rows = {row["kernels"][0]: row for row in report["rows"]}
    met = True
    for kernel, size in BYTES_PER_ELEMENT.items():
        times = {each["name"]: each["time"]["median_us"] for each in rows[kernel]["contestants"]}
        shares = {name: size * elements / times[name] / ceiling for name in ("llc", "nvvm", "nvcc")}
        print(f"  {kernel:10}", "  ".join(f"{name} {share:.1%}" for name, share in shares.items()))
        met &= min(shares["llc"], shares["nvvm"]) >= BANDWIDTH_TARGET
    return met


def driver(function: str, *arguments: object) -> None:
    if code := getattr(ctypes.CDLL("libcuda.so.1"), function)(*arguments):
        sys.exit(f"{function} failed with CUresult {code}")


def tensor_map(matrix: torch.Tensor, box_rows: int) -> torch.Tensor:
    encoded = torch.zeros(128, dtype=torch.uint8)
    bf16, swizzle_128 = 9, 3
    extents, strides = (ctypes.c_uint64 * 2)(SIZE, SIZE), (ctypes.c_uint64 * 1)(2 * SIZE)
    box, steps = (ctypes.c_uint32 * 2)(BOX_COLUMNS, box_rows), (ctypes.c_uint32 * 2)(1, 1)
    out, data = ctypes.c_void_p(encoded.data_ptr()), ctypes.c_void_p(matrix.data_ptr())
    driver("cuTensorMapEncodeTiled", out, bf16, 2, data, extents, strides, box, steps, 0, swizzle_128, 0, 0)
    return encoded.cuda()


def product_launcher(ptx: Path, maps: list[torch.Tensor]) -> Work:
    module, function = ctypes.c_void_p(), ctypes.c_void_p()
    driver("cuModuleLoadData", ctypes.byref(module), ptx.read_bytes())
    driver("cuModuleGetFunction", ctypes.byref(function), module, b"matmul")
    max_dynamic_shared = 8
    driver("cuFuncSetAttribute", function, max_dynamic_shared, SHARED_BYTES)
    values = [*(ctypes.c_uint64(each.data_ptr()) for each in maps), *[ctypes.c_uint32(SIZE)] * 3]
    blocks = torch.cuda.get_device_properties(0).multi_processor_count

    def launch() -> None:
        pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
        driver("cuLaunchKernel", function, blocks, 1, 1, THREADS, 1, 1, SHARED_BYTES, None, pointers, None)

    return launch


def compare_with_cublas(modules: list[Path]) -> bool:
    a, b, c = (torch.randn(SIZE, SIZE, dtype=torch.bfloat16, device="cuda") for _ in range(3))
    maps = [tensor_map(matrix, rows) for matrix, rows in zip((a, b, c), BOX_ROWS, strict=True)]
    works: dict[str, Work] = {"cuBLAS": lambda: torch.matmul(a, b.T, out=c)}
    works |= {str(ptx): product_launcher(ptx, maps) for ptx in modules}
    expected = a.float() @ b.float().T
    for name, work in works.items():
        c.fill_(float("nan"))
        work()
        error = (c.float() - expected).norm() / expected.norm()
        if not error < 0.01:
            sys.exit(f"{name}: the product is wrong, by {error:.3g} of its norm")
    times = take_turns(works)
    print(f"bf16 product of {SIZE} cubed, PyTorch {torch.__version__}")
    for name, time in times.items():
        print(
            f"  {name}: {time:.1f} us, {2 * SIZE**3 / time / 1e6:.0f} TFLOP/s, {times['cuBLAS'] / time:.1%}"
        )
    return times["cuBLAS"] / max(times.values()) >= PRODUCT_TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="the report.json of kernels.yaml or all.yaml, on this GPU")
    parser.add_argument("products", type=Path, nargs="+", help="the PTX of examples/wgmma-matmul")
    arguments = parser.parse_args()
    print(torch.cuda.get_device_name())
    met = [
        compare_with_copy(json.loads(arguments.report.read_text())),
        compare_with_cublas(arguments.products),
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
