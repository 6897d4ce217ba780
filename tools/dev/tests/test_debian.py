import os
from pathlib import Path

import pytest

from dev import debian
from dev.process import DevError

INSTALL = "apt-get install --no-install-recommends removed unknown"


@pytest.fixture
def system(commands):
    commands.fake("dpkg-query", "echo 'present installed'; echo 'removed config-files'; exit 1")
    commands.fake("apt-get")
    commands.fake("dpkg")
    commands.real("env")
    return commands


def become(monkeypatch, user):
    monkeypatch.setattr(os, "geteuid", lambda: user)


def test_nothing_is_installed_when_nothing_is_missing(system, monkeypatch):
    become(monkeypatch, 0)
    assert debian.ensure(["present"]) == Path("/")
    assert system.calls("apt-get") == []
    assert os.environ["PATH"] == str(system.folder)


def test_a_misspelt_route_is_refused(system, monkeypatch):
    monkeypatch.setenv("OXIDE_PACKAGE_ROUTE", "cahce")
    with pytest.raises(DevError, match="must be 'system', 'cache' or unset"):
        debian.ensure(["unknown"])


def test_root_installs_only_what_is_missing(system, monkeypatch):
    become(monkeypatch, 0)
    debian.ensure(["present", "removed", "unknown"])
    update, install = system.calls("apt-get")
    assert update == "apt-get update"
    assert install.startswith(f"{INSTALL} --yes --no-remove")


@pytest.mark.parametrize("sudo_wants_a_password", [False, True])
def test_the_system_route_without_root_gives_the_exact_command(system, monkeypatch, sudo_wants_a_password):
    become(monkeypatch, 1000)
    monkeypatch.setenv("OXIDE_PACKAGE_ROUTE", "system")
    if sudo_wants_a_password:
        system.fake("sudo", "exit 1")
    with pytest.raises(DevError, match=f"needs root.*\n  apt-get update; {INSTALL}$"):
        debian.ensure(["present", "removed", "unknown"])
    assert system.calls("apt-get") == []
    assert system.calls("sudo") == (["sudo -n true"] if sudo_wants_a_password else [])


def test_sudo_is_used_when_it_asks_nothing(system, monkeypatch):
    become(monkeypatch, 1000)
    system.fake("sudo")
    debian.ensure(["removed", "unknown"])
    assert INSTALL in system.calls("sudo")[-1]


def test_a_failed_update_is_not_fatal_but_a_failed_install_is(system, monkeypatch):
    become(monkeypatch, 0)
    system.fake("apt-get", "exit 100")
    with pytest.raises(DevError, match="apt could not install"):
        debian.ensure(["unknown"])
    assert len(system.calls("apt-get")) == 2


def test_another_distribution_is_pointed_to_the_docs(commands, monkeypatch):
    with pytest.raises(DevError, match=r"no dpkg.*cmake\n.*docs/setup.md"):
        debian.ensure(["cmake"])
    monkeypatch.setenv("OXIDE_SKIP_PACKAGE_CHECK", "1")
    debian.ensure(["cmake"])


def test_a_stale_index_is_replaced_by_a_private_one(commands, cache, tmp_path):
    commands.fake(
        "apt-cache",
        """echo 'rust | 1.85.0+dfsg-1 | a Packages'
        case "$*" in *lists=*) echo 'rust | 1.96.0+dfsg-2 | b Packages';; esac""",
    )
    commands.fake("apt-get", 'case "$*" in *download*) : > rust.deb;; esac')
    commands.fake("dpkg-deb")
    debian.unpack(["rust", "cargo"], "1.96.0", tmp_path, tmp_path / "out")
    update, download = commands.calls("apt-get")
    assert f"lists={cache}/apt-index/lists" in update
    assert download.endswith("download rust=1.96.0+dfsg-2 cargo=1.96.0+dfsg-2")
    assert commands.calls("dpkg-deb") == [f"dpkg-deb --extract {tmp_path}/debs/rust.deb {tmp_path}/out"]


def test_another_version_is_never_substituted(commands, tmp_path):
    commands.fake("apt-cache", "echo 'rust | 1.96.1+dfsg-1 | a Packages'")
    commands.fake("apt-get")
    with pytest.raises(DevError, match=r"cannot fetch version 1\.96\.0"):
        debian.unpack(["rust"], "1.96.0", tmp_path, tmp_path / "out")
