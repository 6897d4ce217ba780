import numpy as np
from harness.job import Array, Buffer, Failure, Launch

from simt.traps import TRAP

THREADS = 8


def read_only() -> list[Launch]:
    values = np.arange(THREADS, dtype=np.uint32) + 5
    sums = 3 * (values + values[np.arange(THREADS) ^ 1])
    cast, cell = Buffer(values=[7]), Buffer(values=[7])
    return [
        Launch(
            "read_across_barrier",
            THREADS,
            THREADS,
            input=Buffer(file=values),
            scale=3,
            out=Buffer(expect=sums),
        ),
        Launch(
            "written_through_cast",
            THREADS,
            THREADS,
            counter=cast,
            same=cast,
            out=Buffer(expect=[2 * THREADS] * THREADS),
        ),
        Launch(
            "interior_mutability",
            THREADS,
            THREADS,
            counter=cell,
            same=cell,
            out=Buffer(expect=[THREADS] * THREADS),
        ),
    ]


def reverse_words(first: int, stride: int) -> Launch:
    """The buffers end with the last element that is accessed, so the emulator faults on a wider access."""
    values = np.arange(first + (THREADS - 1) * stride + 9, dtype=np.uint32) * 7
    expected = np.ones_like(values)
    for start in range(first, len(values), stride)[:THREADS]:
        expected[start : start + 9] = values[start : start + 9][::-1] + np.arange(9)
    return Launch(
        "reverse_words",
        THREADS,
        THREADS,
        f"words_{first}_{stride}",
        first=first,
        stride=stride,
        input=Buffer(file=values),
        out=over_ones(expected),
    )


def over_ones(expected: Array) -> Buffer:
    return Buffer(file=np.ones_like(expected), expect=expected)


def reverse_bytes(first: int) -> Launch:
    values = np.arange(first + (THREADS - 1) * 32 + 21).astype(np.uint8)
    expected = np.ones_like(values)
    for start in range(first, len(values), 32):
        expected[start : start + 21] = values[start : start + 21][::-1] ^ 0x80
    return Launch(
        "reverse_bytes",
        THREADS,
        THREADS,
        f"bytes_{first}",
        first=first,
        input=Buffer(file=values),
        out=over_ones(expected),
    )


def row_sums(width: int) -> Launch:
    matrix = (np.arange(THREADS * width) * 12345).astype(np.int16)
    eights = matrix.reshape(THREADS, width)[:, : width // 8 * 8].reshape(THREADS, -1, 8).astype(np.int32)
    sums = (eights << np.arange(8)).sum((1, 2)).astype(np.int32)
    return Launch(
        "row_sums",
        THREADS,
        THREADS,
        f"rows_{width}",
        width=width,
        matrix=Buffer(file=matrix),
        out=Buffer(expect=sums),
    )


def overlapping() -> Launch:
    data = Buffer(iota=12, expect=[0, 1, 2, 3, 0, 2, 4, 6, 0, 4, 8, 12])
    return Launch("overlapping", 1, 1, **{"from": 0, "to": 4, "data": data})


def four_checked(first: int, length: int, **out: object) -> Launch:
    return Launch(
        "four_checked",
        1,
        1,
        f"four_{first}_{length}",
        first=first,
        input=Buffer(iota=length),
        out=Buffer(**out),
    )


def launches() -> list[Launch]:
    return [
        *read_only(),
        *(
            reverse_words(first, stride)
            for first, stride in [(0, 12), (4, 16), (1, 12), (2, 12), (0, 9), (0, 10)]
        ),
        *(reverse_bytes(first) for first in (0, 1, 4, 16)),
        *(row_sums(width) for width in (8, 9, 12, 88, 90)),
        overlapping(),
        *(four_checked(first, first + 4, expect=[10 * first + 20]) for first in (0, 3, 4)),
    ]


def failures() -> list[Failure]:
    """The first three elements exist, and are aligned for a wide load."""
    return [Failure(four_checked(4, 7, zeros=1), TRAP)]
