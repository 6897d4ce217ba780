import numpy as np
from harness.job import Buffer, Failure, Launch

from simt.traps import TRAP

WRAP = 2**64
VALUES = [i * i for i in range(64)]


def summing(kernel: str, indices: list[int], **scalars: int) -> Launch:
    out = Buffer(expect=[sum(VALUES[i] for i in indices)])
    label = "_".join(map(str, [kernel, *scalars.values()]))
    return Launch(kernel, 1, 1, label, **scalars, values=Buffer(file=np.array(VALUES, np.uint32)), out=out)


def streamed(threads: int) -> Launch:
    out = Buffer(expect=[2 * i * (i + 1) + 1 for i in range(threads)])
    return Launch("streamed", threads, 32, values=Buffer(file=np.array(VALUES, np.uint32)), out=out)


def launches() -> list[Launch]:
    around = [9 + row * 8 + col for row in (-1, 0, 1) for col in (-1, 0, 1)]
    x, bound = 2**32 - 3, 2**32 - 1
    results = [x + bound, x * bound, x * 2, 2, WRAP - 2, 1]
    return [
        summing("window", around, center=9, width=8, len=19),
        summing("strided", [1, 6, 11], first=1, stride=5, len=12),
        summing("strided", [11, 6, 1], first=11, stride=WRAP - 5, len=12),
        summing("narrow_pair", [3, 4], first=3, len=5),
        Launch("empty_elements", 1, 1, first=WRAP - 2, len=WRAP - 1, out=Buffer(expect=[7])),
        Launch("past_32_bits", 1, 1, x=x, bound=bound, out=Buffer(expect=results)),
        streamed(63),
    ]


def failures() -> list[Failure]:
    bad = [
        summing("window", [], center=9, width=8, len=18),
        summing("window", [], center=8, width=8, len=19),
        summing("strided", [], first=1, stride=2**63, len=12),
        summing("narrow_pair", [], first=2**32 - 1, len=5),
        Launch("empty_elements", 1, 1, first=WRAP - 1, len=WRAP - 1, out=Buffer(zeros=1)),
        streamed(64),
    ]
    return [Failure(launch, TRAP, ("release",)) for launch in bad]
