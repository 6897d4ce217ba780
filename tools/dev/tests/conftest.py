import os
import shutil
from pathlib import Path

import pytest

from dev import pins


class Commands:
    """A PATH that holds only the shell scripts a test defines, and a log of their calls."""

    def __init__(self, folder):
        self.folder = folder
        self.log = folder / "log"
        self.log.touch()
        self.real_path = os.environ["PATH"]

    def fake(self, name, body=""):
        path = self.folder / name
        path.write_text(f'#!/bin/sh\necho "{name} $*" >> "{self.log}"\n{body}\n')
        path.chmod(0o755)

    def real(self, *names):
        for name in names:
            (self.folder / name).symlink_to(shutil.which(name, path=self.real_path))

    def calls(self, name):
        return [line for line in self.log.read_text().splitlines() if line.startswith(f"{name} ")]


@pytest.fixture
def commands(tmp_path, monkeypatch):
    folder = tmp_path / "commands"
    folder.mkdir()
    made = Commands(folder)
    monkeypatch.setenv("PATH", str(folder))
    for name in ("OXIDE_RUST_ROUTE", "OXIDE_SKIP_PACKAGE_CHECK"):
        monkeypatch.delenv(name, raising=False)
    return made


@pytest.fixture
def pinned():
    return pins.load(Path(__file__).parents[3] / "toolchain.toml")


@pytest.fixture
def llvm_tool(pinned):
    def find(name):
        return shutil.which(f"{name}-{pinned.llvm_major}") or pytest.skip(f"{name} is not installed")

    return find
