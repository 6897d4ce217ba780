"""Downloads Debian packages with an index of our own, which needs no root."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from .cache import cache_dir, locked
from .process import DevError, attempt, run

# The system's hooks write to the system's folders.
NO_HOOKS = "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n"


def system_options() -> list[str]:
    # apt's own download user cannot write to the cache, and apt warns about that.
    return ["-oAPT::Sandbox::User=root"] if os.geteuid() == 0 else []


@contextmanager
def private_index() -> Iterator[list[str]]:
    """Brings the cache's index up to date, and gives the options that make apt read it."""
    folder = cache_dir() / "apt-index"
    with locked(cache_dir() / "locks/apt-index", "reading apt's index"):
        (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
        (folder / "apt.conf").write_text(NO_HOOKS)
        options = [*system_options(), f"-c{folder / 'apt.conf'}"]
        options += [f"-oDir::State::lists={folder / 'lists'}", f"-oDir::Cache={folder}"]
        # Not fatal: it also fails when some unrelated repository is unreachable.
        attempt(["apt-get", *options, "--quiet", "update"])
        yield options


def resolve(packages: Sequence[str], options: Sequence[str]) -> dict[str, str]:
    """The version of each package that installing these would add or upgrade."""
    command = ["apt-get", *options, "--simulate", "--no-install-recommends", "install", *packages]
    plan = attempt(command, env={"LC_ALL": "C"}, capture=True)
    if plan.returncode != 0:
        raise DevError(f"apt cannot supply: {' '.join(packages)}\n{plan.stderr.rstrip()}")
    # A name with a colon is another architecture's copy.
    return dict(re.findall(r"^Inst ([^\s:]+) (?:\[\S+\] )?\((\S+)", plan.stdout, re.MULTILINE))


def download(versions: Mapping[str, str], folder: Path, options: Sequence[str]) -> list[Path]:
    """Returns the archives. apt keeps what an interrupted call left in `folder`, and checks its digest."""
    folder.mkdir(exist_ok=True)
    if versions:
        wanted = [f"{name}={version}" for name, version in versions.items()]
        run(["apt-get", *options, "--quiet", "download", *wanted], cwd=folder)
    stems = {f"{name}_{version.replace(':', '%3a')}" for name, version in versions.items()}
    return sorted(path for path in folder.glob("*.deb") if path.name.rpartition("_")[0] in stems)
