"""What comes from PyPI: the Python tools, and the parts of the CUDA toolkit."""

import importlib.util
import sys
from pathlib import Path

from .cache import Step
from .overlay import SYSTEM
from .pins import Pins
from .process import run

PIP_INSTALL = [
    *("-I", "-m", "pip", "install", "--disable-pip-version-check"),
    *("--no-cache-dir", "--no-deps", "--no-user", "--only-binary=:all:"),
]


def system_packages(pins: Pins) -> list[str]:
    """Debian ships the part of Python that puts pip into a virtual environment separately."""
    return [] if importlib.util.find_spec("ensurepip") else pins.debian["venv"]


def ensure_python(cache: Path, packages: list[str], system: Path) -> Path:
    """Returns the interpreter of a virtual environment that holds pip and `packages`."""
    # The environment links to this interpreter, and must not depend on one that the user has activated.
    base = Path(sys.executable).resolve()
    step = Step(cache, "python", [packages, str(base), sys.version_info[:2]])
    python = step.folder / "bin/python"

    def install() -> None:
        # An ensurepip that was only unpacked is not on this Python's path, but pip runs from its wheel.
        wheel = None if system == SYSTEM else max(system.glob("usr/share/python-wheels/pip-*"), default=None)
        if wheel and not importlib.util.find_spec("ensurepip"):
            run([base, "-I", "-m", "venv", "--without-pip", step.folder])
            run([python, "-I", wheel / "pip", "install", "--quiet", "--no-index", "--no-user", wheel])
        else:
            run([base, "-I", "-m", "venv", step.folder])
        if packages:
            run([python, *PIP_INSTALL, *packages])

    step.ensure("installing the Python tools", install)
    return python


def lend_modules(overlay: Path, python: Path) -> None:
    """Lets the environment import Debian's Python packages from an overlay, after its own."""
    for folder in python.parents[1].glob("lib/python*/site-packages"):
        (folder / f"{overlay.name}.pth").write_text(f"{overlay / 'usr/lib/python3/dist-packages'}\n")


def cuda_step(cache: Path, pins: Pins) -> Step:
    return Step(cache, "cuda", pins.cuda_wheels)


def ensure_cuda(cache: Path, pins: Pins, python: Path) -> Path:
    """Returns the toolkit's root."""
    step = cuda_step(cache, pins)
    tree = step.folder / pins.cuda_tree

    def install() -> None:
        wanted = step.scratch / "requirements.txt"
        wanted.write_text("".join(f"{name} --hash=sha256:{sha}\n" for name, sha in pins.cuda_wheels.items()))
        run([python, *PIP_INSTALL, "--require-hashes", "--target", step.folder, "--requirement", wanted])
        # The wheels do not mark their programs as executable.
        for program in [*tree.glob("bin/*"), *tree.glob("nvvm/bin/*")]:
            program.chmod(0o755)

    step.ensure("fetching libNVVM, libdevice, ptxas, nvJitLink and nvcc", install)
    return tree
