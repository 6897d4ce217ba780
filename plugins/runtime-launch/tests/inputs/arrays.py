"""`write` makes .npy files and prints the options that save each again. `verify` checks what was saved."""

import itertools
import json
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def splitmix64(n: int, seed: int) -> Array:
    z = np.uint64(seed) + np.arange(1, n + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.asarray(z ^ (z >> np.uint64(31)))


cube = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
ranges = np.array([(1.5, 7, -2), (0, 255, 3)], dtype=[("max", ">f4"), ("seed", "u1"), ("min", "<f4")])
x = splitmix64(5000, 42)

# Name: the element, the array, and the version of its file.
FILES: dict[str, tuple[str, Array, Any]] = {
    "half": ("f16", np.array([0.1, -65504, 6e-8], np.float16), (1, 0)),
    "big_endian": ("i64", np.array([1, -2, 2**62, 258], ">i8"), (2, 0)),
    "fortran": ("f32", np.asfortranarray(cube), (3, 0)),
    "no_dimensions": ("f32", np.array(2.5, np.float32), (1, 0)),
    "empty": ("f32", np.zeros((0, 3), np.float32), (1, 0)),
    "triples": ("triple", np.asfortranarray(cube.reshape(2, 4, 3)), (1, 0)),
    "structs": ("range", ranges, (1, 0)),
    "points": ("point", cube.reshape(12, 2), (1, 0)),
    "complex": ("point", np.asfortranarray(cube.view(np.complex64).astype(">c8")), (1, 0)),
}
for version, (order, ends), layout in itertools.product((1, 2, 3), {"little": "<", "big": ">"}.items(), "CF"):
    records = np.stack([ranges, ranges[::-1], ranges]).astype(ranges.dtype.newbyteorder(ends))
    for element, array in {"f32": cube.astype(f"{ends}f4"), "range": records}.items():
        FILES[f"{element}_{version}_{order}_{layout}"] = (
            element,
            np.asfortranarray(array) if layout == "F" else array,
            (version, 0),
        )
# Name: the element, what the documented generator gives, and its range.
RANDOM: dict[str, tuple[str, Array, Any]] = {
    "unit": ("f32", ((x >> np.uint64(40)) / 2.0**24).astype(np.float32), {}),
    "halves": (
        "f16",
        (-3 + 10.1 * ((x >> np.uint64(53)) / 2.0**11)).astype(np.float16),
        {"min": -3, "max": 7.1},
    ),
    "dice": ("i64", (x % np.uint64(11)).astype(np.int64) - 5, {"min": -5, "max": 5}),
}


def write() -> None:
    buffers: dict[str, dict[str, Any]] = {}
    for name, (_, array, version) in FILES.items():
        with open(f"{name}.npy", "wb") as file:
            np.lib.format.write_array(file, array, version)
        buffers[name] = {"file": f"{name}.npy", "expect": f"{name}.npy", "save": f"{name}.saved.npy"}
    for name, (_, array, bounds) in RANDOM.items():
        buffers[name] = {"random": len(array), "seed": 42, "save": f"{name}.saved.npy", **bounds}
    np.savez("zipped.npz", cube)
    np.save("objects.npy", np.array([1, None]))
    np.save("accents.npy", np.zeros(1, [("é", "<f4")]))
    cube.dump("pickled.npy")
    elements = {name: case[0] for name, case in [*FILES.items(), *RANDOM.items()]}
    launches = [
        {"kernel": f"keep_{it}", "threads": 1, "args": {"data": name}} for name, it in elements.items()
    ]
    print(json.dumps({"buffers": buffers, "launches": launches}))


def verify() -> None:
    for name, (_, array, _) in [*FILES.items(), *RANDOM.items()]:
        saved = np.load(f"{name}.saved.npy")
        if name == "points":
            saved = np.stack([saved["x"], saved["y"]], axis=1)
        if name == "complex":
            saved = (saved["x"] + 1j * saved["y"]).astype(np.complex64)
        assert saved.shape == array.shape, name
        if array.dtype.names is None:
            assert saved.dtype == array.dtype.newbyteorder("<") and np.array_equal(saved, array), name
        else:
            assert saved.dtype.itemsize == 12 and saved.dtype.names == ("min", "max", "seed")
            assert all(np.array_equal(saved[field], array[field]) for field in array.dtype.names)


{"write": write, "verify": verify}[sys.argv[1]]()
