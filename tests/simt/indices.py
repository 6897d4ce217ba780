import numpy as np
from harness.job import Buffer, Launch


def coordinates() -> Launch:
    extents = (2, 3, 4, 5, 6, 7)  # z, y and x of the grid, then of the block
    out = np.array([[*place, *extents, 1] for place in np.ndindex(*extents)], np.uint32)
    return Launch("coordinates", [4 * 7, 3 * 6, 2 * 5], [7, 6, 5], out=Buffer(expect=out))


def owners(label: str, threads: list[int], block: list[int], counts: list[int]) -> Launch:
    """The counts start at 1, so that adding nothing to them is no unwritten output."""
    expected = Buffer(values=[1] * len(counts), expect=[1 + count for count in counts])
    return Launch(
        "owners",
        threads,
        block,
        label,
        elements=Buffer(values=[0] * 50, may_be_unwritten=True),
        counts=expected,
    )


def launches() -> list[Launch]:
    rows, cols = np.indices((13, 21), np.uint64)
    position = rows * 1000 + cols
    fixed = np.stack([position, rows * 21 + cols], axis=-1)
    wide = Buffer(expect=position, fields={"width": 21})
    narrow = Buffer(expect=position[:, :5].copy(), fields={"width": 5})
    return [
        coordinates(),
        Launch("fixed_rows", [24, 16], [8, 4], out=Buffer(expect=fixed)),
        Launch("runtime_rows", [24, 16], [8, 4], out=wide, narrow=narrow),
        owners("line", [80, 1, 1], [40, 1, 1], [50, 80, 10, 6, 4, 0]),
        owners("block_along_y", [8, 2, 1], [8, 2, 1], [0, 0, 0, 12, 0, 0]),
        owners("grid_along_y", [8, 3, 1], [8, 1, 1], [0, 0, 0, 18, 0, 0]),
        owners("block_along_z", [8, 1, 2], [8, 1, 2], [0] * 6),
        owners("grid_along_z", [8, 1, 2], [8, 1, 1], [0] * 6),
    ]
