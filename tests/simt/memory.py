import numpy as np
from harness.job import Buffer, Launch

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


def launches() -> list[Launch]:
    return read_only()
