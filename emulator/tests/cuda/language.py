"""Checks of inputs/language.cu."""

import struct

import numpy as np
from harness import Harness, same

THREADS = np.arange(96)


def check_struct_by_value(h: Harness) -> None:
    steps = np.array([10, -20, 300, -4000, 5])
    with h.module.device.zeros(96 * 4) as out:
        record = struct.pack("bd5hP", 9, 1.5, *steps, out.address)
        h.run("by_value", np.int8(100), record, grid=2, block=48)
        advanced = steps[THREADS % 3] + 9 * (THREADS % 3 == THREADS % 5)
        same(out.read(np.int32), 100 + 3 * advanced + steps[THREADS % 5])


def check_variables(h: Harness) -> None:
    weights = np.array([5, -6, 7, 8], np.int32)
    h.module.variable("weights").write(weights)
    out = h.rows("variables", count=4, dtype=np.int32, grid=2, block=48)
    primes, words = [[2, 3, 5], [-7, 11, 0]], [b"zero", b"one"]
    same(out.T, [[weights[i % 4], primes[i % 2][i % 3], (i % 5) ** 2, words[i % 2][i % 3]] for i in THREADS])
    same(h.module.variable("visits").read(np.uint32), [196])


def check_recursion(h: Harness) -> None:
    out = h.rows("recursion", count=2, dtype=np.uint32, grid=2, block=48)
    fibonacci = [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55]
    same(out.T, [[fibonacci[i % 11], int(str(i * 37)[::-1])] for i in THREADS])


def check_indirect_calls(h: Harness) -> None:
    out = h.rows("indirect_calls", count=2, dtype=np.int32, grid=2, block=48)
    same(out.T, [[[i * i, 3 * i][i % 2], [i + 7, i - 7, i * 7][i % 3]] for i in THREADS])


def _interpret(value: int, program: list[int]) -> int:
    cells = list(range(1, 9))
    codes = iter(program)
    for code in codes:
        index = code // 8 % 8
        match code % 8:
            case 0:
                value += cells[index]
            case 1:
                value *= cells[index]
            case 2:
                value ^= cells[index] << 9
            case 3:
                cells[index] = value
            case 4:
                value = value >> 3 | value << 29
            case 5:
                value -= code
            case 6 if value & 1:
                next(codes, None)
            case 7 if code > 200:
                break
        value %= 2**32
    return value


def check_switch(h: Harness) -> None:
    programs, out = h.random.integers(0, 256, (96, 40), np.uint8), np.zeros(96, np.uint32)
    h.run("interpret", programs, np.int32(40), out, grid=2, block=48)
    same(out, [_interpret(i, program) for i, program in enumerate(programs.tolist())])
