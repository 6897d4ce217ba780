"""`oxide-pipeline doctor --install`: fetches what a built or installed tree needs to run, never as root."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from . import debian, overlay, pins, process, rust, rust_source, toolchain, wheels
from .cache import cache_dir
from .overlay import SYSTEM
from .process import Command, DevError, attempt, say

Roots = dict[str, Path]

# Each where NVIDIA's wheels put it, and where a full toolkit does.
CUDA_FILES = [
    ["lib/libnvvm.so.4", "nvvm/lib64/libnvvm.so.4"],
    ["lib/libnvJitLink.so.13", "lib64/libnvJitLink.so.13"],
    ["nvvm/libdevice/libdevice.10.bc"],
]

DRIVER = re.compile(rb"librustc_driver[-\w]*\.so")

NO_RUSTUP = """\
the MIR exporter links rustup's build of Rust {version}, but rustup is not on PATH, and apt has none.
Install rustup, which needs no root (see "Install" on the Rust project's site), and run this again."""


def _runs(command: Command) -> bool:
    return shutil.which(command[0]) is not None and attempt(command, capture=True).returncode == 0


def _links(compiler: str | Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "main.c")
        source.write_text("int main(void) { return 0; }\n")
        return _runs([compiler, source, "-o", source.with_suffix("")])


def _has_cuda(root: Path) -> bool:
    found = all(any((root / place).exists() for place in places) for places in CUDA_FILES)
    return found and _runs([root / "bin/ptxas", "--version"])


def _has_rust(root: Path) -> bool:
    programs = all(_runs([root / "bin" / name, "-V"]) for name in ("rustc", "cargo"))
    return programs and (root / "lib/rustlib/src/rust/library").exists()


class Installer:
    """Knows where the tree's stages look for each tool; docs/install.md has the order."""

    def __init__(self, share: Path) -> None:
        self._pins = pins.load(share / "setup/toolchain.toml")
        self._tree = json.loads((share / "toolchain.json").read_text())
        self._exporter = share.parents[1] / "libexec/oxide-pipeline/oxide-mir-export"
        self._cache = cache_dir()
        self._record = self._cache / "toolchains" / f"{self._tree['id']}.json"
        self._fetched = self._read_record()
        # Unpacking adds to our own.
        self._users_path = os.environ.setdefault("PATH", os.defpath)

    def install(self) -> None:
        """One tool's failure does not stop the others. The check that follows decides the exit status."""
        jobs: dict[str, Callable[[], None]] = {
            "LLVM": lambda: self._ensure("llvm", self._has_llvm, self._fetch_llvm),
            "CUDA": lambda: self._ensure("cuda", _has_cuda, self._fetch_cuda),
            "Rust": lambda: self._ensure("rust", self._has_compiler, self._fetch_rust),
            "a C linker": self._ensure_linker,
        }
        for name, job in jobs.items():
            try:
                job()
            except (DevError, OSError) as error:
                say(f"error: cannot fetch {name}: {error}")

    def _read_record(self) -> Roots:
        try:
            record = json.loads(self._record.read_text())
            return {key: Path(record[key]) for key in ("rust", "rustc-dev", "cuda", "llvm") if key in record}
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError):
            say(f"removing {self._record}, which is damaged")
            self._record.unlink()
            return {}

    def _write_record(self) -> None:
        record = {"format": "oxide-toolchain", "version": 2, **self._fetched}
        self._record.parent.mkdir(parents=True, exist_ok=True)
        pending = self._record.with_suffix(f".{os.getpid()}")
        pending.write_text(json.dumps(record, indent=2, default=str) + "\n")
        pending.replace(self._record)

    def _root(self, key: str) -> Path | None:
        if key in self._fetched and self._fetched[key].exists():
            return self._fetched[key]
        return self._cache / os.path.expanduser(self._tree[key]) if self._tree.get(key) else None

    def _ensure(self, key: str, is_whole: Callable[[Path], bool], fetch: Callable[[], Roots]) -> None:
        variable = f"OXIDE_{key.upper()}_ROOT"
        if chosen := os.environ.get(variable):
            if not is_whole(Path(chosen).absolute()):
                raise DevError(
                    f"{variable} names {chosen}, which lacks some of it. Unset it to have one fetched."
                )
        elif (root := self._root(key)) is None or not is_whole(root):
            self._fetched |= fetch()
            self._write_record()

    def _has_compiler(self, root: Path) -> bool:
        """Another build of Rust, even of this version, is of no use to the exporter."""
        crates = Path(os.environ.get("OXIDE_RUSTC_DEV_DIR") or self._root("rustc-dev") or root / "lib")
        linked = self._exporter.exists() and DRIVER.search(self._exporter.read_bytes())
        return _has_rust(root) and (crates / (linked[0].decode() if linked else "")).exists()

    def _unpack(self, packages: list[str], is_whole: Callable[[Path], bool] | None = None) -> Path:
        return debian.ensure(packages, route="cache", is_whole=is_whole)

    def _libllvm(self, folder: Path) -> list[Path]:
        return [path for path in folder.glob(f"libLLVM.so.{self._pins.llvm_major}.*") if path.exists()]

    def _has_llvm(self, root: Path) -> bool:
        llvm = self._libllvm(root / "lib") or self._libllvm(SYSTEM / overlay.LIBRARIES)
        mlir = any(path.exists() for path in root.glob("lib/libMLIR.so.*"))
        return bool(llvm) and mlir and _runs([root / "bin/llc", "--version"])

    def _llvm_root(self, system: Path) -> Path:
        """The engine looks for libLLVM in the root's lib, where only the package of headers links it."""
        root = self._pins.llvm_root(system)
        if (root / "lib").resolve().is_relative_to(self._cache) and not self._libllvm(root / "lib"):
            for library in self._libllvm(system / overlay.LIBRARIES):
                (root / "lib" / library.name).symlink_to(library)
        return root

    def _fetch_llvm(self) -> Roots:
        system = self._unpack(self._pins.debian["run"], lambda root: self._has_llvm(self._llvm_root(root)))
        return {"llvm": self._llvm_root(system)}

    def _fetch_cuda(self) -> Roots:
        step = wheels.cuda_step(self._cache, self._pins)
        tree = step.folder / self._pins.cuda_tree
        if not (step.is_complete() and _has_cuda(tree)):
            step.forget()
            system = self._unpack(wheels.system_packages(self._pins))
            wheels.ensure_cuda(self._cache, self._pins, wheels.ensure_python(self._cache, [], system))
        return {"cuda": tree}

    def _fetch_rust(self) -> Roots:
        # The exporter links the very compiler that built it, so there is no falling back to the other route.
        if self._tree["rust-route"] == "source":
            system = self._unpack(self._pins.debian["linker"])
            root, crates = rust_source.ensure(self._cache, self._pins, system, "cache")
            return {"rust": root, "rustc-dev": crates}
        components = self._pins.rust_run_components
        step = rust.rustup_step(self._cache, self._pins, components)
        if not (step.is_complete() and _has_rust(step.folder)):
            step.forget()
            self._ensure_rustup()
        return {"rust": rust.from_rustup(step, self._pins, components).root}

    def _ensure_rustup(self) -> None:
        try:
            if not shutil.which("rustup"):
                self._unpack(self._pins.debian["rustup"])
        except DevError as error:
            cause = str(error).removesuffix(debian.ELSEWHERE)
            raise DevError(cause + NO_RUSTUP.format(version=self._pins.rust_version)) from error

    def _ensure_linker(self) -> None:
        """Cargo runs with the toolchain's programs first on PATH, so that is where a fetched `cc` goes."""
        root = Path(os.environ.get("OXIDE_RUST_ROOT") or self._root("rust") or SYSTEM).absolute()
        lent = root / "bin/cc"
        if _links(lent if lent.exists() else shutil.which("cc", path=self._users_path) or lent):
            return
        if not root.is_relative_to(self._cache) or not root.exists():
            raise DevError("it goes with a fetched Rust, and there is none. Install gcc and libc6-dev.")
        system = self._unpack(self._pins.debian["linker"], lambda root: _links(root / "compilers/cc"))
        overlay.lend_linker(system, root / "bin")


def main() -> int:
    """The arguments are the tree's share/oxide-pipeline, and the command that checks it afterwards."""
    process.speaker = "doctor"
    share, *check = sys.argv[1:]
    environment = dict(os.environ)

    def install() -> int:
        toolchain.check_platform()
        Installer(Path(share)).install()
        return 0

    if status := process.exit_status(install):
        return status
    process.restore_signals()
    # With the user's own environment, which is what later commands will have.
    os.execve(check[0], check, environment)
