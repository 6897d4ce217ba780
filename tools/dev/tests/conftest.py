import os
import shutil
from pathlib import Path

import pytest
from repository import Repository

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


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test reads the user's settings, or leaves a stand-in in their cache."""
    for name in [name for name in os.environ if name.startswith("OXIDE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("OXIDE_CACHE_DIR", str(tmp_path / "the cache"))
    return tmp_path / "the cache"


@pytest.fixture
def commands(tmp_path, monkeypatch):
    folder = tmp_path / "commands"
    folder.mkdir()
    made = Commands(folder)
    monkeypatch.setenv("PATH", str(folder))
    return made


@pytest.fixture
def pinned():
    return pins.load(Path(__file__).parents[3] / "toolchain.toml")


@pytest.fixture
def llvm_tool(pinned):
    def find(name):
        return shutil.which(f"{name}-{pinned.llvm_major}") or pytest.skip(f"{name} is not installed")

    return find


@pytest.fixture
def repository(commands, tmp_path, monkeypatch):
    """An ordinary user's machine, whose PATH has apt but no sudo, compiler, Python or rustup."""
    if not all(shutil.which(name, path=commands.real_path) for name in ("apt-get", "patchelf")):
        pytest.skip("apt or patchelf is not installed")
    commands.real("apt-get", "dpkg", "dpkg-deb", "dpkg-query", "tar", "rm", "mkdir", "touch", "patchelf")
    made = Repository(tmp_path / "repository")
    for name, value in made.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    return made
