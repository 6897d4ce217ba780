import numpy as np
from harness.job import Buffer, Launch


def ping_or_pong(n: int, is_ping: bool) -> int:
    if n == 0:
        return 1 if is_ping else 2
    inner, by = ping_or_pong(n - 1, not is_ping), 3 if is_ping else 5
    return (inner << by | inner >> 32 - by) & 0xFFFF_FFFF ^ n


def launches() -> list[Launch]:
    depths = np.random.default_rng(1).integers(0, 8, 64, np.uint32)
    expected = [ping_or_pong(int(depth), True) for depth in depths[::-1]]
    return [Launch("mirror_after_recursion", 64, 64, depths=Buffer(file=depths), out=Buffer(expect=expected))]
