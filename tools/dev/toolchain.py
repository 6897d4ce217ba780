"""Everything that the build needs, installed where it is missing."""

import platform
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import debian, rust, wheels
from .cache import cache_dir
from .pins import Pins
from .process import DevError
from .rust import Rust


@dataclass(frozen=True)
class Toolchain:
    pins: Pins
    cache: Path
    python: Path
    cuda: Path
    rust: Rust

    def llvm_tool(self, name: str) -> str:
        return f"{name}-{self.pins.llvm_major}"


def ensure(pins: Pins, extra_packages: Sequence[str] = ()) -> Toolchain:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise DevError('the pinned toolchain is for Linux on x86-64; see "Other systems" in docs/setup.md')
    debian.ensure([*pins.debian["build"], *wheels.system_packages(pins), *extra_packages])
    cache = cache_dir()
    python = wheels.ensure_python(cache, pins)
    cuda = wheels.ensure_cuda(cache, pins, python)
    return Toolchain(pins, cache, python, cuda, rust.ensure(cache, pins))
