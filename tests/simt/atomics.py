import numpy as np
from harness.job import Array, Buffer, Launch

BLOCK = 96


def updated(start: Array, values: Array) -> Array:
    """The cells of atomics.rs after each of `values` went through them. Integers wrap."""
    kind = start.dtype

    def fold(operation: np.ufunc, cell: int, operands: Array) -> Array:
        return np.asarray(operation.reduce(np.append(start[cell], operands), dtype=kind, keepdims=True))

    swapped_out = np.append(start[2], np.full(len(values) - 1, 7, kind))
    cells = [
        fold(np.add, 0, values),
        fold(np.subtract, 1, values),
        np.full(1, 7, kind),
        fold(np.add, 3, swapped_out),
    ]
    if kind.kind != "f":
        mask = kind.type(0xF0F)
        cells += [fold(np.bitwise_and, 4, values | ~mask), fold(np.bitwise_or, 5, values & mask)]
        cells += [fold(np.bitwise_xor, 6, values), fold(np.minimum, 7, values), fold(np.maximum, 8, values)]
        cells += [fold(np.multiply, 9, values | 1)]
    return np.concatenate(cells)


def updates(scope: str, kind: str) -> Launch:
    count = BLOCK if scope == "block" else 4 * BLOCK
    random = np.random.RandomState(1)
    if kind.startswith("float"):
        numbers = (random.randint(-999, 999, 4 + count) / 4).astype(kind)  # sums of these are exact
    else:
        numbers = random.randint(0, 2**64, 10 + count, np.uint64).astype(kind)
    start, values = numbers[:-count], numbers[-count:]
    exact = {"rtol": 0} if kind.startswith("float") else {}
    args = {
        "values": Buffer(file=values),
        "start": Buffer(file=start),
        "global": Buffer(file=start, expect=updated(start, values), **exact),
        "shared": Buffer(expect=updated(start, values[:BLOCK]), **exact),
    }
    return Launch(f"{scope}_{kind}", count, BLOCK, f"{scope}_{kind}", **args)


def launches() -> list[Launch]:
    kinds = ("uint32", "int32", "uint64", "int64", "float32", "float64")
    threads = np.arange(210)
    return [
        *(updates(scope, kind) for scope in ("block", "device", "system") for kind in kinds),
        Launch(
            "through_shared_slice",
            64,
            64,
            counter=Buffer(values=[5], expect=[69]),
            out=Buffer(expect=[64] * 64),
        ),
        Launch(
            "narrow_core_atomics",
            210,
            70,
            bytes=Buffer(expect=threads.reshape(-1, 7).sum(axis=0).astype(np.uint8)),
            halves=Buffer(expect=(100 - threads).reshape(-1, 3).min(axis=0).astype(np.int16)),
        ),
        Launch(
            "last_block_sums",
            300,
            1,
            parts=Buffer(zeros=300),
            tickets=Buffer(expect=[300]),
            total=Buffer(expect=[3 * sum(range(300))]),
        ),
    ]
