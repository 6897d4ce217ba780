"""Runs crates from crates.io on the device, and expects what rustc's build for the host gives."""

import sys
from pathlib import Path

import language
from harness.job import Buffer, Crate, Job, Launch

from . import libm
from .oracle import HERE, Oracle


def names() -> list[str]:
    return sorted([*(path.stem for path in HERE.glob("cases/*.rs")), "libdevice"])


def job(name: str, oracle: Oracle) -> Job:
    """`libdevice` is the case `libm` with `override_libm` on."""
    overridden = name == "libdevice"
    feature = "libm" if overridden else name
    launches = libm.launches(oracle, overridden) if feature == "libm" else [case_launch(name, oracle)]
    source = Crate(HERE, ["--locked", "--features", feature])
    return Job(
        f"crates-{name}", source, {"case": launches}, settings={"override_libm": overridden}, is_large=True
    )


def case_launch(name: str, oracle: Oracle) -> Launch:
    inputs = language.inputs()[:: 8 if name == "curve25519-dalek" else 4]
    expected = oracle.results(name, inputs)
    if len(set(expected)) < len(inputs):
        sys.exit(f"error: the result of case '{name}' does not always depend on x")
    return Launch("case", len(inputs), 32, inputs=Buffer(file=inputs), results=Buffer(expect=expected))


def jobs(cases: list[str], rustc: Path) -> list[Job]:
    if not cases:
        return []
    oracle = Oracle(rustc)
    return [job(name, oracle) for name in cases]
