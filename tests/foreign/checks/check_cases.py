"""Checks language cases against the results of rustc's build for the host, which lie beside the PTX."""

import sys
from functools import partial

import numpy as np
from check import main
from harness import Harness, same

CASES = dict(np.load(sys.argv[1].rsplit("-", 2)[0] + ".npz"))
INPUTS = CASES.pop("inputs")


def run_case(name: str, h: Harness) -> None:
    results = np.zeros_like(INPUTS)
    h.run("case", np.uint32(list(CASES).index(name)), INPUTS, results, block=INPUTS.size)
    same(results, CASES[name])


if __name__ == "__main__":
    sys.exit(main({name: partial(run_case, name) for name in CASES}))
