"""Reads toolchain.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from .process import DevError


@dataclass(frozen=True)
class Pins:
    llvm_major: int
    debian: dict[str, list[str]]
    rust_version: str
    rust_components: list[str]
    rust_run_components: list[str]
    rust_debian: list[str]
    cuda_tree: str
    cuda_wheels: dict[str, str]
    python_packages: list[str]

    def llvm_root(self, system: Path) -> Path:
        return system / f"usr/lib/llvm-{self.llvm_major}"


def load(path: Path) -> Pins:
    try:
        data = tomllib.loads(path.read_text())
        llvm, rust = data["llvm"]["major"], data["rust"]
        series = rust["version"].rpartition(".")[0]
        return Pins(
            llvm_major=llvm,
            debian={use: [name.format(llvm=llvm) for name in names] for use, names in data["debian"].items()},
            rust_version=rust["version"],
            rust_components=rust["components"],
            rust_run_components=rust["run-components"],
            rust_debian=[name.format(series=series) for name in rust["debian"]],
            cuda_tree=data["cuda"]["tree"],
            cuda_wheels=data["cuda"]["wheels"],
            python_packages=data["python"]["packages"],
        )
    except tomllib.TOMLDecodeError as error:
        raise DevError(f"{path}: {error}") from error
    except KeyError as error:
        raise DevError(f"{path}: the key {error} is missing") from error
