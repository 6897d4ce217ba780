import numpy as np
from harness.job import Array, Buffer, Failure, Launch

from simt.traps import TRAP

ROWS = np.random.RandomState(2).randint(0, 2**32, (11, 6), dtype=np.uint32)


def spread(x: Array) -> Array:
    a, b, c = (x >> by | x << 32 - by for by in (6, 11, 25))
    return np.asarray(a ^ b ^ c ^ x >> 3)


def mix() -> Launch:
    seeds = np.random.RandomState(1).randint(0, 2**32, (96, 3), dtype=np.uint32)
    a, b, c = seeds.T
    for _ in range(16):
        a, b, c = spread(a) + spread(b) + c + np.uint32(0x9E3779B9), a, b
    return Launch("mix", 96, 32, seeds=Buffer(file=seeds), out=Buffer(expect=np.stack([a, b, c], axis=1)))


def chosen_sums(label: str, count: int, out: Buffer) -> Launch:
    return Launch("chosen_sums", 64, 32, label, count=count, rows=Buffer(file=ROWS), out=out)


def launches() -> list[Launch]:
    chosen = (np.arange(64)[:, None] ^ 1) >> np.arange(6) & 1
    sums = (chosen @ ROWS.sum(axis=0, dtype=np.int64)).astype(np.uint32)
    return [mix(), chosen_sums("whole", len(ROWS), Buffer(expect=sums))]


def failures() -> list[Failure]:
    bad = [
        Launch("mix", 96, 32, "short", seeds=Buffer(zeros=95), out=Buffer(zeros=96)),
        chosen_sums("beyond", len(ROWS) + 1, Buffer(zeros=64)),
    ]
    return [Failure(launch, TRAP, ("release",)) for launch in bad]
