import pytest

from dev import rust, rust_source
from dev.process import DevError

WORKING_RUSTUP = 'mkdir -p "$RUSTUP_HOME/toolchains/$3/bin"'


@pytest.fixture
def from_source(commands, tmp_path, monkeypatch):
    """Stands in for the ten-minute build, and is what `ensure` returns on that route."""
    commands.real("mkdir")
    built = tmp_path / "built"

    def ensure(cache, pins, system):
        built.mkdir(exist_ok=True)
        return tmp_path / "debian", built

    monkeypatch.setattr(rust_source, "ensure", ensure)
    monkeypatch.setattr(rust_source, "is_complete", lambda cache, pins: built.exists())
    return rust.Rust(tmp_path / "debian", built)


def test_rustup_comes_first_in_a_private_home(commands, from_source, tmp_path, pinned, monkeypatch):
    monkeypatch.setenv("RUSTUP_HOME", str(tmp_path / "users"))
    commands.fake("rustup", WORKING_RUSTUP)
    found = rust.ensure(tmp_path / "cache", pinned)
    assert found.rustc_dev is None
    assert (found.root / "bin").is_dir()
    assert not (tmp_path / "users").exists()
    assert rust.ensure(tmp_path / "cache", pinned) == found
    [call] = commands.calls("rustup")
    assert "--no-self-update" in call


def test_no_rustup_means_source(from_source, tmp_path, pinned):
    assert rust.ensure(tmp_path, pinned) == from_source


def test_a_refusing_rustup_is_asked_only_once(commands, from_source, tmp_path, pinned):
    commands.fake("rustup", "exit 1")
    assert rust.ensure(tmp_path, pinned) == from_source
    assert rust.ensure(tmp_path, pinned) == from_source
    assert len(commands.calls("rustup")) == 1


def test_forcing_source_ignores_a_fetched_toolchain(commands, from_source, tmp_path, pinned, monkeypatch):
    commands.fake("rustup", WORKING_RUSTUP)
    rust.ensure(tmp_path, pinned)
    monkeypatch.setenv("OXIDE_RUST_ROUTE", "source")
    assert rust.ensure(tmp_path, pinned) == from_source


@pytest.mark.parametrize(("route", "message"), [("rustup", "not on PATH"), ("conda", "must be 'rustup'")])
def test_a_forced_route_never_falls_back(from_source, tmp_path, pinned, monkeypatch, route, message):
    monkeypatch.setenv("OXIDE_RUST_ROUTE", route)
    with pytest.raises(DevError, match=message):
        rust.ensure(tmp_path, pinned)
