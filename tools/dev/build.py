"""Configures and builds the CMake project in build/."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from . import debian
from .cache import locked
from .overlay import SYSTEM
from .process import output, run, say
from .toolchain import Toolchain


def definitions(root: Path, tools: Toolchain) -> dict[str, str]:
    script = root / "tools/dev/compiler_launcher.py"
    launcher = ";".join(map(str, [tools.python, "-I", "-S", script, tools.cache / "ccache", root]))
    values = {
        "CMAKE_C_COMPILER": tools.llvm_tool("clang"),
        "CMAKE_CXX_COMPILER": tools.llvm_tool("clang++"),
        "CMAKE_C_COMPILER_LAUNCHER": launcher,
        "CMAKE_CXX_COMPILER_LAUNCHER": launcher,
        "CMAKE_EXPORT_COMPILE_COMMANDS": "ON",
        **{f"CMAKE_{kind}_LINKER_FLAGS": "-fuse-ld=lld" for kind in ("EXE", "MODULE", "SHARED")},
        "OXIDE_CUDA_ROOT": str(tools.cuda),
        "OXIDE_LLVM_ROOT": str(tools.llvm_root),
        "OXIDE_RUST_ROOT": str(tools.rust.root),
        "Python3_EXECUTABLE": str(tools.python),
    }
    if tools.rust.rustc_dev:
        values["OXIDE_RUSTC_DEV_DIR"] = str(tools.rust.rustc_dev)
    if tools.system != SYSTEM:
        # Not CMAKE_SYSROOT, which would cut the overlay's folder from the programs' library paths.
        values["CMAKE_SYSROOT_COMPILE"] = str(tools.system)
        values["CMAKE_PREFIX_PATH"] = str(tools.system / "usr")
    return values


def configure(root: Path, folder: Path, values: dict[str, str]) -> None:
    """Runs CMake if our settings changed. Ninja reruns it by itself when a CMake file does."""
    stamp, wanted = folder / "dev-settings.json", json.dumps(values, indent=2)
    if stamp.exists() and stamp.read_text() == wanted and (folder / "build.ninja").exists():
        return
    say(f"configuring {folder}")
    stamp.unlink(missing_ok=True)
    # --fresh: what CMake found with the previous toolchain must not outlive it.
    defines = [f"-D{name}={value}" for name, value in values.items()]
    output(["cmake", "--fresh", "-S", root, "-B", folder, "-G", "Ninja", *defines])
    stamp.write_text(wanted)


def drop_stale_headers(folder: Path) -> None:
    """dpkg gives an upgraded header an old time, so Ninja would keep precompiled ones that Clang refuses."""
    stamp, versions = folder / "dev-headers.txt", debian.header_versions()
    lines = {f"{name} {version}" for name, version in versions.items()}
    if stamp.exists() and not lines.issuperset(stamp.read_text().splitlines()):
        say("the system's headers have changed, so the precompiled ones are made again")
        for header in folder.glob("CMakeFiles/*/*.pch"):
            header.unlink()
    stamp.write_text("\n".join(sorted(lines)))


def ninja(folder: Path, targets: Sequence[str]) -> None:
    # Ninja's own default, two more jobs than cores, only costs memory on files this heavy.
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    with locked(folder / "dev.lock", f"building in {folder}"):
        run(["ninja", "-j", jobs, *targets], cwd=folder)


def build(root: Path, tools: Toolchain, targets: Sequence[str]) -> Path:
    """Returns the build folder."""
    folder = root / "build"
    with locked(folder / "dev.lock", f"building in {folder}"):
        configure(root, folder, definitions(root, tools))
        drop_stale_headers(folder)
    ninja(folder, targets)
    return folder
