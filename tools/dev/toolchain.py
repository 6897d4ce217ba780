"""Everything that the build needs, installed where it is missing."""

import platform
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import debian, overlay, rust, wheels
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
    # The folder whose usr/ has the build's packages: the system's root, or an overlay in the cache.
    system: Path = overlay.SYSTEM

    @property
    def llvm_root(self) -> Path:
        return self.pins.llvm_root(self.system)

    def llvm_tool(self, name: str) -> str:
        return f"{name}-{self.pins.llvm_major}"


def check_platform() -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise DevError('the pinned toolchain is for Linux on x86-64; see "Other systems" in docs/setup.md')


def ensure(pins: Pins, extra_packages: Sequence[str] = ()) -> Toolchain:
    check_platform()
    system = debian.ensure([*pins.debian["build"], *wheels.system_packages(pins)])
    # Apart, so that every command builds with the same paths.
    extra = debian.ensure(extra_packages, system)
    cache = cache_dir()
    python = wheels.ensure_python(cache, pins.python_packages, system)
    if extra != system:
        wheels.lend_modules(extra, python)
    cuda = wheels.ensure_cuda(cache, pins, python)
    found = rust.ensure(cache, pins, system)
    overlay.lend_linker(system, found.root / "bin")
    return Toolchain(pins, cache, python, cuda, found, system)
