import numpy as np
from harness.job import Array, Buffer, Failure, Launch

from simt.traps import TRAP

THREADS = 8
ME = np.arange(THREADS)
POINTS = np.arange(16) * 3 + 1
CURVE = {"gain": 5, "points": POINTS.tolist()}
VALUES = np.arange(16, dtype=np.uint32)


def giving(kernel: str, expected: Array, **args: object) -> Launch:
    return Launch(kernel, THREADS, THREADS, out=Buffer(expect=expected.astype(np.uint32)), **args)


def tables() -> list[Launch]:
    folded = ME
    for i in range(11):
        folded = folded << 1 ^ i * i
    return [
        giving("tables", (ME % 4) ** 2 + 5 * ME**2 + (ME + 1) ** 2),
        giving("literal_table", np.array([2, 3, 5, 7, 11, 13, 17, 19])),
        giving("table_by_value", folded, count=11),
    ]


def parameters() -> list[Launch]:
    return [
        giving("parameter", POINTS[ME] + 5 * POINTS[ME + 1], curve=CURVE),
        giving(
            "parameter_in_loop", np.array([POINTS[i:15].sum() for i in ME]), count=15, points=POINTS.tolist()
        ),
        giving("parameter_in_call", 5 * POINTS[ME], curve=CURVE),
        giving("parameter_in_closure", POINTS[ME] + POINTS[ME + 1], curve=CURVE),
        giving(
            "changed_parameter", np.where(ME == 0, 1000, POINTS[ME // 2]) + POINTS[ME], points=POINTS.tolist()
        ),
    ]


def pointers() -> list[Launch]:
    chosen = 3 * (ME + ME % 3)
    pairs = np.array([[2, 20], [5, 50], [1, 10]], np.uint32)
    both = {
        "from": [ME.tolist(), (10 * ME).tolist()],
        "to": {"expect": (ME + np.where(ME % 2, 10 * ME, ME)).tolist()},
    }
    return [
        Launch("pointers_in_parameter", THREADS, THREADS, pointers=both),
        Launch(
            "pointer_in_enum_parameter",
            THREADS,
            THREADS,
            source={"Buffer": ME.tolist()},
            to={"Some": {"expect": ME.tolist()}},
        ),
        giving("pointer_in_enum", chosen, turns=3, values=Buffer(file=VALUES)),
        giving("shared_pointer_in_enum", chosen, turns=3),
        giving("pointer_in_option", np.array([0, 10, 20, 20, 20, 50, 50, 50]), values=Buffer(file=pairs)),
        giving("pointer_in_call", np.array([VALUES[i:].sum() for i in ME]), values=Buffer(file=VALUES)),
    ]


def launches() -> list[Launch]:
    return tables() + parameters() + pointers()


def failures() -> list[Failure]:
    return [
        Failure(Launch("literal_table", 9, 9, out=Buffer(zeros=9)), TRAP, ("release",)),
        Failure(Launch("parameter", 16, 16, curve=CURVE, out=Buffer(zeros=16)), TRAP, ("release",)),
    ]
