from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np
from harness.job import Buffer, Failure, Launch

from simt.traps import TRAP

THREADS, N, WORD = 40, 64, 1 << 32
VALUES: list[int] = np.random.RandomState(5).randint(0, WORD, N, np.uint32).tolist()


def mix(state: int, value: int) -> int:
    return (state * 31 + value) % WORD


def recurrence(me: int) -> list[int]:
    held = VALUES[me : me + 8]
    for i in range(8, 64):
        held.append(mix(held[i - 8] << 3 | held[i - 8] >> 29, held[i - 3] ^ VALUES[i]))
    return held[::-1]


def to_the_limits(me: int) -> list[int]:
    stepped = range(255 - me, 256, 3)
    indices = [*range(255 - me, 256), *range(me, -1, -1), *(i for i in stepped if i <= 253)]
    return [*(VALUES[i % 64] for i in indices), stepped[-1]]


def launch(kernel: str, mixed: Callable[[int], Iterable[int]], **scalars: int) -> Launch:
    out = Buffer(expect=[reduce(mix, mixed(me), 0) for me in range(THREADS)])
    label = "_".join(map(str, [kernel, *scalars.values()]))
    return Launch(kernel, THREADS, THREADS, label=label, **scalars, values=Buffer(values=VALUES), out=out)


def launches() -> list[Launch]:
    def with_step(step: int) -> list[Launch]:
        def top(me: int) -> list[int]:
            return [VALUES[i % 32] for i in range(WORD - 1 - me, WORD - 1, step % 1009)]

        return [
            launch("stepped", lambda me: VALUES[me:37:step], end=37, step=step),
            launch("skipped", lambda me: VALUES[me::step], step=step),
            launch("skipped_narrow", lambda me: VALUES[me :: step % 1009], step=step % 1009),
            launch("near_the_top", top, end=WORD - 1, step=step % 1009),
        ]

    return [
        launch("inclusive", lambda me: VALUES[1 : me + 1]),
        launch("to_the_limits", to_the_limits, top=255, stop=253),
        launch("taken", lambda me: VALUES[: min(me, 20)]),
        launch("recurrence", recurrence),
        launch(
            "meeting", lambda me: [VALUES[i + j + me % 4] for i in range(0, 57, 8) for j in (0, 3)], end=57
        ),
        # Four times the third is 0 in 64 bits.
        *(each for step in (1, 3, 1 << 62, (1 << 64) - 1) for each in with_step(step)),
    ]


def failures() -> list[Failure]:
    short, out = Buffer(values=VALUES[: THREADS - 1]), Buffer(zeros=THREADS)
    return [
        Failure(Launch("inclusive", THREADS, THREADS, values=short, out=out), TRAP),
        Failure(Launch("stepped", THREADS, THREADS, end=THREADS, step=3, values=short, out=out), TRAP),
        Failure(
            Launch("meeting", THREADS, THREADS, end=33, values=Buffer(values=VALUES[:38]), out=out), TRAP
        ),
        Failure(Launch("recurrence", 1, 1, values=short, out=out), TRAP),
    ]
