"""The arguments and right results of the kernels in known_answers.rs."""

from pathlib import Path

import numpy as np
from harness.job import Buffer, Job, Launch

NAME = "known_answers"
MAX = 2**64 - 1


def one(kernel: str, **args: object) -> Launch:
    return Launch(kernel, 1, 1, **args)


def launches() -> list[Launch]:
    table = {"before": 99, "rows": [[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12]]}
    return [
        one("three_bytes", a=10, out=Buffer(expect=[20, 22, 24])),
        one("row_address", p=Buffer(values=[table]), i=2, out=Buffer(expect=[7, 8, 9])),
        one(
            "ordering",
            a=Buffer(values=[1, 2, 2**31]),
            b=2,
            tags=Buffer(expect=np.array([-1, 0, 1], np.int8)),
            numbers=Buffer(expect=[-1, 0, 1]),
            arms=Buffer(expect=[10, 20, 30]),
        ),
        one(
            "optional_references",
            value=Buffer(values=[42]),
            given=Buffer(file=np.array([0, 2**40], np.uint64)),
            slots=Buffer(file=np.array([8], np.uint64), expect=np.array([0], np.uint64)),
            out=Buffer(expect=[1, 2**40, 0, 42]),
        ),
        one("promoted", none="None", out=Buffer(expect=[200, 1, 200, 1, 77])),
        one("bit_counts", max=MAX, one=1, out=Buffer(expect=[64, 7])),
        one("overflowing", a=250, b=10, out=Buffer(expect=[[4, True]])),
        one(
            "wide_match",
            values=Buffer(values=[5, 2**64 + 5, 2**64, 0, 2**65 + 5]),
            out=Buffer(expect=[1, 2, 3, 4, 4]),
        ),
        one(
            "intrinsics",
            values=[1, 9, 3, 7, 5],
            sorted=[1, 3, 5, 7, 9],
            max=MAX,
            out=Buffer(expect=[0, 1, MAX - 1, MAX]),
        ),
        one("float_edges", nan=".nan", negative=-1.5, out=Buffer(expect=[1, 0, 0])),
        # Rounding each square loses its last term, which one fused operation would keep.
        one(
            "two_roundings",
            a=1 + 2**-13,
            b=1 + 2**-28,
            single=Buffer(values=[-1], expect=[2**-12], rtol=0),
            double=Buffer(values=[-1], expect=[2**-27], rtol=0),
        ),
        one("hidden_arguments", a=1, b=3, out=Buffer(expect=[126, 1, 3])),
    ]


def job() -> Job:
    """Panics trap, since ptxas would compile the code of a report once for each kernel."""
    source = f'#[allow(dead_code)]\n#[path = "{Path(__file__).resolve().with_suffix(".rs")}"]\nmod {NAME};\n'
    return Job(f"language-{NAME}", source, {"case": launches()}, settings={"panic": "trap"})
