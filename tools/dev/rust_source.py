"""Rust without rustup: Debian's compiler, and that compiler's own crates built from its source."""

import os
import shutil
from pathlib import Path

from . import debian, overlay
from .cache import Step, remove_tree
from .pins import Pins
from .process import Command, DevError, attempt, output, run

HOST = "x86_64-unknown-linux-gnu"

# The exporter needs no code generator, so rustc_driver is built without its `llvm` feature.
# Level 1 builds in ten minutes where level 0 takes four, but exports five times faster.
WORKSPACE = """\
[workspace]
resolver = "2"
members = ["compiler/rustc_driver"]
exclude = ["compiler/rustc_codegen_cranelift", "compiler/rustc_codegen_gcc", "library"]

[profile.release]
opt-level = 1
lto = "off"
codegen-units = 16
debug = false
incremental = false

[profile.release.build-override]
opt-level = 0
"""


def toolchain_step(cache: Path, pins: Pins) -> Step:
    return Step(cache, "rust-debian", [pins.rust_version, pins.rust_debian])


def crates_step(cache: Path, pins: Pins, toolchain: Step) -> Step:
    # The crates work only with the very build of rustc that compiled them, which names its driver.
    drivers = sorted(path.name for path in toolchain.folder.glob("lib/librustc_driver-*.so"))
    return Step(cache, "rustc-crates", [pins.rust_version, drivers, WORKSPACE])


def is_complete(cache: Path, pins: Pins) -> bool:
    toolchain = toolchain_step(cache, pins)
    return toolchain.is_complete() and crates_step(cache, pins, toolchain).is_complete()


def ensure(cache: Path, pins: Pins, system: Path, route: str = "") -> tuple[Path, Path]:
    """Returns the toolchain's folder, and the folder that stands in for rustc-dev."""
    system = debian.ensure(pins.debian["rust-source"], system, route)
    toolchain = toolchain_step(cache, pins)
    toolchain.ensure(f"unpacking Debian's Rust {pins.rust_version}", lambda: _unpack(toolchain, pins))
    if system != overlay.SYSTEM:
        lend_libraries(system, toolchain.folder)
    crates = crates_step(cache, pins, toolchain)
    crates.ensure(
        "building the compiler's crates (once; about ten minutes on two cores; resumes if interrupted)",
        lambda: _build_crates(crates, toolchain.folder, pins.rust_version),
    )
    return toolchain.folder, crates.folder


def _unpack(step: Step, pins: Pins) -> None:
    """Gives the folder the layout of a rustup toolchain, so that nothing else tells the routes apart."""
    unpacked, root = step.scratch / "unpacked", step.folder
    remove_tree(unpacked)
    debian.unpack(pins.rust_debian, pins.rust_version, step.scratch, unpacked)
    for name in ("bin", "lib", "src"):
        (unpacked / "usr" / name).rename(root / name)
    for library in list(root.glob("lib/x86_64-linux-gnu/*.so")):
        library.rename(root / "lib" / library.name)
    for program in (root / "bin").iterdir():
        run(["patchelf", "--set-rpath", "$ORIGIN/../lib", program])


def lend_libraries(system: Path, root: Path) -> None:
    """Debian's rustc and cargo link libraries, such as LLVM, that may be only in the overlay."""
    note, wanted = root / "library-path", f"$ORIGIN/../lib:{system / overlay.LIBRARIES}"
    if note.exists() and note.read_text() == wanted:
        return
    for path in [*root.glob("bin/*"), *root.glob("lib/librustc_driver*.so")]:
        if not path.is_symlink():
            # A copy, because the program may be running.
            pending = root / f"pending-{os.getpid()}"
            shutil.copy(path, pending)
            run(["patchelf", "--set-rpath", wanted, pending])
            pending.replace(path)
    note.write_text(wanted)


def _copy_source(source: Path, destination: Path) -> None:
    """Copies with modification times, so that cargo keeps what an interrupted run had built."""
    remove_tree(destination)
    for name in ("compiler", "library"):
        shutil.copytree(source / name, destination / name, symlinks=True)
    shutil.copy2(source / "Cargo.lock", destination)
    (destination / "Cargo.toml").write_text(WORKSPACE)


def _build_crates(step: Step, root: Path, version: str) -> None:
    rustc, source, target = root / "bin/rustc", step.scratch / "source", step.scratch / "target"
    _copy_source(root / "lib/rustlib/src/rust", source)
    env = {
        "PATH": f"{root / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "RUSTC": str(rustc),
        "RUSTC_BOOTSTRAP": "1",
        # This spelling wins over any flags that the user has configured.
        "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(["--cap-lints", "allow", "-Zshare-generics=y"]),
        "CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER": "gcc",
        "CFG_COMPILER_HOST_TRIPLE": HOST,
        "CFG_LIBDIR_RELATIVE": "lib",
        "CFG_RELEASE": version,
        "CFG_RELEASE_CHANNEL": "stable",
        # With the stock compiler's exact version string, ours reads its crates and loads its macros.
        "CFG_VERSION": output([rustc, "-V"]).strip().removeprefix("rustc "),
        "RUSTC_INSTALL_BINDIR": "bin",
    }
    # Every path dependency is a member too, so without --package cargo would build the LLVM backend.
    options: Command = ["--release", "--package", "rustc_driver", "--target-dir", target]
    run([root / "bin/cargo", "build", *options], cwd=source, env=env)
    built = target / "release/deps"
    for path in [*built.glob("*.rmeta"), *built.glob("*.so")]:
        shutil.copy(path, step.folder)
    drivers = list(step.folder.glob("librustc_driver*.so"))
    if not drivers:
        raise DevError(f"cargo left no librustc_driver.so in {built}")
    # Only saves space.
    attempt(["strip", "--strip-unneeded", *drivers])
