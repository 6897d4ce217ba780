"""Debian packages: installing the missing ones or, without root, unpacking them into the cache."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from . import apt, overlay
from .cache import Step, cache_dir, remove_tree
from .overlay import SYSTEM
from .process import DevError, attempt, run, say, show

ELSEWHERE = 'These are Debian 12\'s names. For another system, see "Other systems" in docs/setup.md.'
# In an overlay: the names of its packages, and those of the overlays below it.
CONTENTS = "packages.txt"


def missing(packages: Sequence[str]) -> list[str]:
    # The status is 1 when any name is unknown, and the known ones are still listed.
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\\n", *packages]
    lines = attempt(query, capture=True).stdout.splitlines()
    return [name for name in packages if f"{name} installed" not in lines]


def header_versions() -> dict[str, str]:
    """The version of each installed package that may hold headers."""
    if not shutil.which("dpkg-query"):
        return {}
    query = ["dpkg-query", "--show", "--showformat=${binary:Package} ${Version}\\n", "*-dev"]
    rows = map(str.split, attempt(query, capture=True).stdout.splitlines())
    return {row[0]: row[1] for row in rows if len(row) == 2}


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


def chosen_route() -> str:
    route = os.environ.get("OXIDE_PACKAGE_ROUTE", "")
    if route not in ("", "system", "cache"):
        raise DevError(f"OXIDE_PACKAGE_ROUTE is '{route}'; it must be 'system', 'cache' or unset")
    return route


def ensure(
    packages: Sequence[str],
    below: Path = SYSTEM,
    route: str = "",
    is_whole: Callable[[Path], bool] | None = None,
) -> Path:
    """Returns the folder whose usr/ has them: `below`, or an overlay of it. Their programs are then on PATH.

    An earlier overlay that `is_whole` rejects is made again.
    """
    route = route or chosen_route()
    if os.environ.get("OXIDE_SKIP_PACKAGE_CHECK") == "1" or not packages:
        return below
    if not shutil.which("dpkg-query"):
        raise DevError(f"this system has no dpkg, so I cannot look for: {' '.join(packages)}\n{ELSEWHERE}")
    needed = [name for name in missing(packages) if name not in _contents(below)]
    if not needed:
        return below
    release = [platform.freedesktop_os_release().get(key) for key in ("ID", "VERSION_ID")]
    step = Step(cache_dir(), "debian", [sorted(packages), sorted(needed), below.name, release])
    if is_whole and step.is_complete() and not is_whole(step.folder):
        step.forget()
    if route == "system" or not step.is_complete():
        say(f"missing system packages: {' '.join(needed)}")
        # Once some are unpacked, so are the rest: apt would install those a second time.
        prefix = root_prefix() if route != "cache" and below == SYSTEM else None
        if prefix is not None or route == "system":
            _install(needed, prefix)
            return below
    step.ensure("unpacking them into the cache", lambda: _make_overlay(step, needed, below))
    overlay.activate(step.folder)
    return step.folder


def _install(needed: Sequence[str], prefix: list[str] | None) -> None:
    install = ["apt-get", "install", "--no-install-recommends", *needed]
    by_hand = f"  apt-get update; {show(install)}"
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
            f"apt could not install them. To see its choices, run as root:\n{by_hand}\n"
            f"OXIDE_PACKAGE_ROUTE=cache unpacks them instead, and changes nothing on the system.\n{ELSEWHERE}"
        )


def _contents(root: Path) -> list[str]:
    return [] if root == SYSTEM else (root / CONTENTS).read_text().split()


def _make_overlay(step: Step, needed: Sequence[str], below: Path) -> None:
    with apt.private_index() as options:
        try:
            versions = apt.resolve([*needed, *missing(["patchelf"])], options)
        except DevError as error:
            raise DevError(f"{error}\n{ELSEWHERE}") from error
        # A later libc6-dev asks for a later libc6, but only the system's fits the system's loader.
        for name in ["libc6", "libc-bin", *_contents(below)]:
            versions.pop(name, None)
        archives = apt.download(versions, step.scratch / "debs", options)
    for archive in archives:
        run(["dpkg-deb", "--extract", archive, step.folder])
    overlay.repair(step.folder, below)
    (step.folder / CONTENTS).write_text("".join(f"{name}\n" for name in [*_contents(below), *versions]))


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
    if not _download(packages, upstream, downloads, apt.system_options()):
        # The system's index is stale or absent.
        with apt.private_index() as options:
            if not _download(packages, upstream, downloads, options):
                raise DevError(f"apt cannot fetch version {upstream} of: {' '.join(packages)}\n{ELSEWHERE}")
    for archive in sorted(downloads.glob("*.deb")):
        run(["dpkg-deb", "--extract", archive, destination])
