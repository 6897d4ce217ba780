"""Finds Rust with the compiler's own crates: from rustup where that works, else from source."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from . import rust_source
from .cache import Step, remove_tree
from .overlay import SYSTEM
from .pins import Pins
from .process import DevError, run, say


@dataclass(frozen=True)
class Rust:
    root: Path
    # None when the compiler's crates are in the sysroot.
    rustc_dev: Path | None = None

    def environment(self) -> dict[str, str]:
        """Makes cargo and its subcommands use this toolchain rather than the user's."""
        return {
            "PATH": f"{self.root / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "RUSTC": str(self.root / "bin/rustc"),
            "RUSTC_BOOTSTRAP": "1",
        }


def ensure(cache: Path, pins: Pins, system: Path = SYSTEM) -> Rust:
    route = os.environ.get("OXIDE_RUST_ROUTE", "")
    if route not in ("", "rustup", "source"):
        raise DevError(f"OXIDE_RUST_ROUTE is '{route}'; it must be 'rustup', 'source' or unset")
    step = rustup_step(cache, pins, pins.rust_components)
    if route == "rustup" or (route == "" and step.is_complete()):
        return from_rustup(step, pins, pins.rust_components)
    if route == "" and not rust_source.is_complete(cache, pins):
        try:
            return from_rustup(step, pins, pins.rust_components)
        except DevError as error:
            say(f"{error}\nrustc-dev cannot be fetched, so the compiler's crates will be built from source")
    return Rust(*rust_source.ensure(cache, pins, system))


def rustup_step(cache: Path, pins: Pins, components: list[str]) -> Step:
    return Step(cache, "rust-rustup", [pins.rust_version, components])


def from_rustup(step: Step, pins: Pins, components: list[str]) -> Rust:
    def install() -> None:
        if not shutil.which("rustup"):
            raise DevError("rustup is not on PATH")
        toolchain = f"{pins.rust_version}-{rust_source.HOST}"
        home = step.scratch / "rustup"
        # Its downloads stay, so that an interrupted one resumes.
        for name in ("toolchains", "update-hashes"):
            remove_tree(home / name)
        command = ["rustup", "toolchain", "install", toolchain, "--profile", "minimal", "--no-self-update"]
        # A private home leaves the user's toolchains alone; a blocked server must not stall the fallback.
        env = {"RUSTUP_HOME": str(home), "RUSTUP_MAX_RETRIES": "1", "RUSTUP_DOWNLOAD_TIMEOUT": "30"}
        run([*command, "--component", ",".join(components)], env=env)
        (home / "toolchains" / toolchain).replace(step.folder)

    return Rust(step.ensure(f"fetching Rust {pins.rust_version} with rustup", install))
