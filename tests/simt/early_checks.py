import numpy as np
from harness.job import Buffer, Failure, Launch

from simt.traps import TRAP

ROWS, WIDTH = 64, 5
VALUES = np.arange(ROWS * WIDTH, dtype=np.uint32)


def row_sums(label: str, count: int, divisor: int, sums: Buffer) -> Launch:
    values = Buffer(file=VALUES[:count])
    return Launch("row_sums", ROWS, 32, label, width=WIDTH, divisor=divisor, values=values, sums=sums)


def launches() -> list[Launch]:
    sums = VALUES.reshape(ROWS, WIDTH).sum(axis=1, dtype=np.uint32) + VALUES[:ROWS] // 3
    return [row_sums("whole", len(VALUES), 3, Buffer(expect=sums))]


def failures() -> list[Failure]:
    """In the first, only the last thread fails."""
    cases = {"short": (len(VALUES) - 1, 3), "by_zero": (len(VALUES), 0)}
    return [
        Failure(row_sums(label, *case, Buffer(zeros=ROWS)), TRAP, ("release",))
        for label, case in cases.items()
    ]
