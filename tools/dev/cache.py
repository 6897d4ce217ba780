"""The user's cache folder, and installation steps that survive interruption."""

import fcntl
import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .process import DevError, say


def cache_dir() -> Path:
    if chosen := os.environ.get("OXIDE_CACHE_DIR"):
        return Path(chosen).expanduser().resolve()
    return (Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "oxide-pipeline").resolve()


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def remove_tree(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


@contextmanager
def locked(path: Path, purpose: str) -> Iterator[None]:
    """Excludes other processes. The kernel drops the lock if its holder dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"waiting for another process: {purpose}")
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


class Step:
    """One folder of the cache, named after its pins, and valid only once it holds a stamp.

    A stamp rather than a rename, because a virtual environment cannot be moved.
    """

    def __init__(self, cache: Path, name: str, pins: object) -> None:
        key = f"{name}-{digest(pins)[:12]}"
        self.folder = cache / key
        # Outlives an interruption, so that a long build resumes. Removed on success.
        self.scratch = cache / "scratch" / key
        self._lock = cache / "locks" / key
        self._stamp = self.folder / ".complete"

    def is_complete(self) -> bool:
        return self._stamp.exists()

    def forget(self) -> None:
        """For a folder that has been damaged: `ensure` fills it anew."""
        self._stamp.unlink(missing_ok=True)

    def ensure(self, title: str, install: Callable[[], None]) -> Path:
        """Unless that was done before, calls `install` to fill the empty `folder`."""
        if not self.is_complete():
            try:
                with locked(self._lock, title):
                    if not self.is_complete():
                        self._install(title, install)
            except OSError as error:
                raise DevError(
                    f"{title}: {error}\nThe cache is {self.folder.parent}; OXIDE_CACHE_DIR chooses another."
                ) from error
        return self.folder

    def _install(self, title: str, install: Callable[[], None]) -> None:
        say(f"{title} ...")
        start = time.monotonic()
        remove_tree(self.folder)
        self.folder.mkdir()
        self.scratch.mkdir(parents=True, exist_ok=True)
        install()
        self._stamp.touch()
        remove_tree(self.scratch)
        say(f"{title}: done in {time.monotonic() - start:.0f} s")
