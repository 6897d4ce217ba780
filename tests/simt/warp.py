import numpy as np
from harness.job import Array, Buffer, Launch

LANE = np.arange(32)


def shuffles(values: Array) -> Launch:
    sources = [
        (LANE * 7 + 3) % 32,
        LANE ^ 21,
        np.where(LANE + 3 < 32, LANE + 3, LANE),
        np.where(LANE >= 6, LANE - 6, LANE),
        np.where(LANE < 16, 15 - LANE, LANE ^ 1),
    ]
    out = values.reshape(-1, 32)[:, np.stack(sources, axis=1)].reshape(-1, 5)
    return Launch(
        f"shuffles_{values.dtype}",
        128,
        64,
        values=Buffer(file=values),
        out=Buffer(expect=out, rtol=0) if values.dtype.kind == "f" else Buffer(expect=out),
    )


def votes() -> Launch:
    warps = np.stack([LANE >= 0, LANE < 0, LANE == 31, LANE != 4, LANE % 2 == 0, LANE % 3 == 0])

    def among(flags: Array, members: Array) -> list[int]:
        return [all(flags[members]), any(flags[members]), (1 << LANE[members & flags]).sum()]

    out = [among(flags, LANE >= 0) + among(flags, lane % 2 == LANE % 2) for flags in warps for lane in LANE]
    return Launch(
        "votes", warps.size, 64, flags=Buffer(file=warps.ravel()), out=Buffer(expect=np.array(out, np.uint32))
    )


def lanes() -> Launch:
    thread = np.arange(150) % 75
    bit, ones = 1 << thread % 32, np.ones_like(thread)
    masks = [bit - 1, 2 * bit - 1, bit, 2**32 - bit, 2**32 - 2 * bit]
    out = np.stack([thread % 32, thread // 32, np.where(thread < 64, 32, 11), *masks, ones, ones], axis=1)
    return Launch("lanes", 150, 75, out=Buffer(expect=out.astype(np.uint32)))


def reductions(kernel: str, block: int) -> Launch:
    """The values are whole numbers, so a sum is exact in any order."""
    values = np.random.RandomState(block).randint(-999, 999, block).astype(np.float64)
    warps = np.split(values, range(32, block, 32))
    out = np.array([[warp.sum(), warp.max(), warp.min()] * 2 for warp in warps for _ in warp])
    args = {"values": Buffer(file=values), "out": Buffer(expect=out, rtol=0)}
    return Launch(kernel, block, block, f"{kernel}_{block}", **args)


def launches() -> list[Launch]:
    random = np.random.RandomState(1)
    words, reals = random.randint(0, 2**64, 128, np.uint64), random.standard_normal(128)
    leaders = np.array([0, 32, 64, 70, 102, 134], np.uint64)
    return [
        *(shuffles(words.astype(kind)) for kind in ("uint32", "uint64")),
        *(shuffles(reals.astype(kind)) for kind in ("float32", "float64")),
        votes(),
        lanes(),
        reductions("full_reductions", 96),
        *(reductions("partial_reductions", block) for block in (1, 2, 7, 45, 63, 64)),
        Launch("warp_leaders", 140, 70, out=Buffer(expect=leaders)),
    ]
