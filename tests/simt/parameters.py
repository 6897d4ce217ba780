from typing import Any

import numpy as np
from harness.job import Buffer, Launch


def reordered(label: str, shape: Any, area: int, flag: Any, flag_value: int) -> Launch:
    value = {"a": 200, "b": 2**40 + 3, "shape": shape, "c": -300, "flag": flag}
    out = Buffer(expect=[7, 200, 2**40 + 3, area, -300, flag_value, -8])
    return Launch("reordered", 1, 1, label, before=7, value=value, after=-8, out=out)


def launches() -> list[Launch]:
    table = [1, 20, 300, 4000, 5, 60, 700, 8000]
    return [
        reordered("point", "Point", -1, "None", -1),
        reordered("circle", {"Circle": 250}, 250, {"Some": False}, 0),
        reordered("rect", {"Rect": {"w": 60000, "h": 2**33}}, 60000 * 2**33, {"Some": True}, 1),
        Launch(
            "aligned",
            1,
            1,
            a=2,
            value={"x": 70000, "y": 9},
            color=[1, 2, 3],
            wide=[1, 2, (11 << 64) + 12, 4],
            b=255,
            scalar=-(5 << 64),
            out=Buffer(expect=[70000, 9, 0, 1, 3, 12, 11, 255, 2**64 - 5]),
        ),
        Launch("zero_sized", 1, 1, a=65535, b=123456, out=Buffer(expect=[65535, 123456])),
        Launch(
            "scalars",
            1,
            1,
            flag=True,
            a=-100,
            single=1.5,
            b=-30000,
            double=0.1,
            letter="é",
            c=-(2**40),
            out=Buffer(expect=[1, -100, 1.5, -30000, 0.1, 0xE9, -(2**40)], rtol=0),
        ),
        Launch(
            "private_copy",
            40,
            40,
            table=table,
            out=Buffer(expect=[sum(table) - table[i % 8] + table[(i + 1) % 8] for i in range(40)]),
        ),
        Launch(
            "niche",
            4,
            4,
            niche=Buffer(file=np.array([0, 1, 2, 2**32 - 1], np.uint32)),
            out=Buffer(expect=np.array([9, 0, 1, 2**32 - 2], np.uint32)),
        ),
    ]
