from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np
from harness.job import Buffer, Failure, Launch, Options

from simt.traps import TRAP

OPTIONS: Options = {"check_races": True}

THREADS, WORD = 32, 1 << 32
VALUES = [i * 7 % 256 for i in range(512)]

# The indices whose values a thread mixes, given its number, `n` and `step`.
INDICES: dict[str, Callable[[int, int, int], Iterable[int]]] = {
    "strided": lambda me, n, step: [(i * step + me) % WORD**2 for i in range(n)],
    "falling": lambda me, n, step: [me + step - i for i in range(n)],
    "narrow": lambda me, n, step: [(i * step + me) % WORD for i in range(n)],
    "grid_stride": lambda me, n, step: range(me, n, step),
    "nested": lambda me, n, step: range(me, me + n * step),
    "guarded": lambda me, n, step: [at for at in range(me - 2, me - 2 + n) if 0 <= at < step],
    "sliced": lambda me, n, step: [me + i * step + j for i in range(n) for j in (0, 3)],
    "gathered": lambda me, n, step: [VALUES[me + i] + step for i in range(n)],
    "gathered_whole": lambda me, n, step: [VALUES[me + i] + step for i in range(n)],
}

# A kernel, `n`, `step`, and the least length with which it succeeds.
JUST_ENOUGH = [
    ("strided", 11, 40, 432),
    ("falling", 11, 10, 42),
    ("narrow", 11, 40, 432),
    ("grid_stride", 100, 32, 100),
    ("nested", 5, 9, 76),
    ("guarded", 11, 20, 20),
    ("sliced", 11, 5, 85),
    ("leaves_early", 100, 999, 100),
    ("gathered", 11, 3, 256),
    ("with_barriers", 70, 5, 75),
]
# No turn, or a proof that fails though no check does.
UNUSUAL = [
    ("strided", 0, 40, 0),
    ("strided", 1, 1 << 63, 32),
    ("narrow", 1, WORD - 1, 32),
    ("nested", 5, 0, 0),
    ("guarded", 11, 0, 0),
    ("leaves_early", 1000, VALUES[40], 41),
    ("with_barriers", 0, 600, 0),
]
GOOD_GATHERS = [("gathered_whole", 11, len(VALUES) - 253, len(VALUES))]
BAD_GATHERS = [("gathered_whole", 11, len(VALUES) - 252, len(VALUES)), ("gathered_unchecked", 64, 1 << 30, 1)]
# The first index is in bounds, and so is the last, but for `falling`.
WRAPPING = [
    ("strided", 3, 1 << 63, 512),
    ("narrow", 3, 1 << 31, 512),
    ("falling", 12, 10, 512),
]


def result(kernel: str, me: int, n: int, step: int) -> int:
    if kernel == "leaves_early":
        return next((i for i in range(me, n) if VALUES[i] == step), n)
    if kernel == "with_barriers":
        read = [VALUES[at + step] if at < n else 0 for at in range(31 - me, -(-n // 32) * 32, 32)]
    else:
        read = [VALUES[at] for at in INDICES[kernel](me, n, step)]
    return reduce(lambda state, value: (state * 31 + value) % WORD, read, 0)


def launch(kernel: str, n: int, step: int, length: int, out: Buffer) -> Launch:
    values = Buffer(file=np.array(VALUES, np.uint32))
    label = f"{kernel}_{n}_{step}_{length}"
    return Launch(kernel, THREADS, THREADS, label, n=n, step=step, length=length, values=values, out=out)


def launches() -> list[Launch]:
    return [
        launch(kernel, n, step, length, Buffer(expect=[result(kernel, me, n, step) for me in range(THREADS)]))
        for kernel, n, step, length in JUST_ENOUGH + UNUSUAL + GOOD_GATHERS
    ]


def failures() -> list[Failure]:
    too_short = [(kernel, n, step, length - 1) for kernel, n, step, length in JUST_ENOUGH]
    return [
        Failure(launch(*case, Buffer(zeros=THREADS)), TRAP, ("release",))
        for case in too_short + WRAPPING + BAD_GATHERS
    ]
