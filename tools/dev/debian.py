"""Debian packages: installing the missing ones, and unpacking others without root."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .cache import remove_tree
from .process import DevError, attempt, run, say, show

ELSEWHERE = 'These are Debian 12\'s names. For another system, see "Other systems" in docs/setup.md.'


def missing(packages: Sequence[str]) -> list[str]:
    # The status is 1 when any name is unknown, and the known ones are still listed.
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\\n", *packages]
    lines = attempt(query, capture=True).stdout.splitlines()
    return [name for name in packages if f"{name} installed" not in lines]


def root_prefix() -> list[str] | None:
    """What to put before a command to run it as root, or None if that would fail or hang on a prompt."""
    if os.geteuid() == 0:
        return []
    if not shutil.which("sudo"):
        return None
    if attempt(["sudo", "-n", "true"], capture=True).returncode == 0:
        return ["sudo"]
    if sys.stdin.isatty() and subprocess.run(["sudo", "-v"], check=False).returncode == 0:
        return ["sudo"]
    return None


def ensure(packages: Sequence[str]) -> None:
    if os.environ.get("OXIDE_SKIP_PACKAGE_CHECK") == "1":
        return
    if not shutil.which("dpkg-query"):
        raise DevError(f"this system has no dpkg, so I cannot look for: {' '.join(packages)}\n{ELSEWHERE}")
    needed = missing(packages)
    if not needed:
        return
    say(f"missing system packages: {' '.join(needed)}")
    install = ["apt-get", "install", "--no-install-recommends", *needed]
    by_hand = f"  apt-get update; {show(install)}"
    prefix = root_prefix()
    if prefix is None:
        raise DevError(f"installing them needs root. Run this as root, then ./dev again:\n{by_hand}")
    as_root = [*prefix, "env", "DEBIAN_FRONTEND=noninteractive"]
    # Neither is fatal. The first finishes an interrupted installation; the second also fails when
    # some unrelated repository is unreachable.
    attempt([*as_root, "dpkg", "--configure", "--pending"])
    attempt([*as_root, "apt-get", "update"])
    # --no-remove: giving up a conflicting package, such as another Boost, is the user's decision.
    if attempt([*as_root, *install, "--yes", "--no-remove", "-oDPkg::Lock::Timeout=300"]).returncode != 0:
        raise DevError(
            f"apt could not install them. To see its choices, run as root:\n{by_hand}\n{ELSEWHERE}"
        )


def _download(packages: Sequence[str], upstream: str, folder: Path, options: Sequence[str]) -> bool:
    table = attempt(["apt-cache", *options, "madison", packages[0]], capture=True).stdout
    versions = [line.split("|")[1].strip() for line in table.splitlines() if line.endswith("Packages")]
    version = next((each for each in versions if each.startswith((f"{upstream}+", f"{upstream}-"))), None)
    if version is None:
        return False
    remove_tree(folder)
    folder.mkdir()
    pinned = [f"{name}={version}" for name in packages]
    return attempt(["apt-get", *options, "download", *pinned], cwd=folder).returncode == 0


def unpack(packages: Sequence[str], upstream: str, scratch: Path, destination: Path) -> None:
    """Unpacks packages of one source, at its upstream version `upstream`, without installing them."""
    downloads = scratch / "debs"
    # apt's own download user cannot write to the cache, and apt warns about that.
    options = ["-oAPT::Sandbox::User=root"] if os.geteuid() == 0 else []
    if not _download(packages, upstream, downloads, options):
        # The system's index is stale or absent. A private one needs no root.
        (scratch / "lists/partial").mkdir(parents=True, exist_ok=True)
        options += [f"-oDir::State::lists={scratch / 'lists'}", f"-oDir::Cache={scratch}"]
        attempt(["apt-get", *options, "update"])
        if not _download(packages, upstream, downloads, options):
            raise DevError(f"apt cannot fetch version {upstream} of: {' '.join(packages)}\n{ELSEWHERE}")
    for archive in sorted(downloads.glob("*.deb")):
        run(["dpkg-deb", "--extract", archive, destination])
