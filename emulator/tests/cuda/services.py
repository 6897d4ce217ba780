"""Checks of inputs/services.cu."""

import ctypes
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from driver import DriverError
from harness import Harness, same


@contextmanager
def _lines_written_to(descriptor: int) -> Iterator[list[str]]:
    """The list is filled as the block ends. The driver writes through C's streams, not Python's."""
    lines: list[str] = []
    saved = os.dup(descriptor)
    with tempfile.TemporaryFile("w+") as file:
        os.dup2(file.fileno(), descriptor)
        try:
            yield lines
        finally:
            ctypes.CDLL(None).fflush(None)
            os.dup2(saved, descriptor)
            os.close(saved)
        file.seek(0)
        lines += file.read().splitlines()


def check_printf(h: Harness) -> None:
    with _lines_written_to(1) as lines:
        h.run("print", grid=2, block=3)
    expected = [
        f"{i - 2} {i / 4:5.2f} {['even', 'odd'][i % 2]} {'abcdef'[i]} {255 + i:#x} {-i << 40} {1e100 * i:e} %"
        for i in range(6)
    ]
    same(sorted(lines), sorted(expected))


def check_malloc(h: Harness) -> None:
    lists, sums = np.zeros(80, np.uint64), np.zeros(80, np.int32)
    h.run("allocate", lists, grid=2, block=40)
    h.run("sum_and_free", lists, sums, grid=2, block=40)
    same(lists % 16, 0)
    same(sums, [length * sum(range(length)) for length in range(1, 81)])


def check_assert(h: Harness) -> None:
    h.run("require_below", np.uint32(80), grid=2, block=40)
    failure = "no error"
    with _lines_written_to(2) as lines:
        try:
            h.run("require_below", np.uint32(79), grid=2, block=40)
        except DriverError as error:
            failure = error.name
    assert failure == "CUDA_ERROR_ASSERT", failure
    assert any("services.cu:" in line and "thread_index() < limit" in line for line in lines), lines
