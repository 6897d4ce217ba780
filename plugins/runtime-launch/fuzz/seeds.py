"""seeds.py FOLDER BUILD: writes the first inputs of the .npy fuzzer, with NumPy."""

import itertools
import sys
from pathlib import Path
from typing import Any

import numpy as np

PADDED = [("a", "u1"), ("b", "<f4", (2,))]
DTYPES: list[Any] = [
    *("u1", "<i4", ">i4", "<f2", ">f4", "<f8", "?", "<U1", "V3", "V16", "<c8", "<M8[ns]"),
    PADDED,
    np.dtype(PADDED, align=True),
    [("f0", "<f4"), (("title", "f1"), ">f4")],
    [("a", PADDED), ("b", "<i4")],
]
SHAPES = [(), (0,), (2, 2), (2, 2, 3)]


def main() -> None:
    for number, (dtype, shape, order) in enumerate(itertools.product(DTYPES, SHAPES, "CF")):
        array = np.zeros(shape, dtype)
        array.reshape(-1).view("u1")[:] = np.arange(array.nbytes) % 256
        array = array.copy("F") if order == "F" else array
        with Path(sys.argv[1], f"{number}.npy").open("wb") as file:
            np.lib.format.write_array(file, array, (number % 3 + 1, 0))  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
