import threading

import pytest

from dev import cache
from dev.cache import Step, cache_dir
from dev.process import DevError


def test_cache_folder_precedence(tmp_path, monkeypatch):
    monkeypatch.delenv("OXIDE_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", "")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert cache_dir() == tmp_path / ".cache/oxide-pipeline"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    assert cache_dir() == tmp_path / "xdg/oxide-pipeline"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OXIDE_CACHE_DIR", "mine")
    assert cache_dir() == tmp_path / "mine"


def test_a_step_runs_once_for_each_pin(tmp_path):
    runs = []
    for pin in ("1", "1", "2", "1"):
        Step(tmp_path, "tool", pin).ensure("tool", lambda pin=pin: runs.append(pin))
    assert runs == ["1", "2"]


def test_an_interrupted_step_restarts_clean_but_keeps_its_scratch(tmp_path):
    step, seen = Step(tmp_path, "tool", 1), []

    def interrupted():
        (step.folder / "half").touch()
        (step.scratch / "object").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        step.ensure("tool", interrupted)
    assert not step.is_complete()
    step.ensure("tool", lambda: seen.extend([*step.folder.iterdir(), *step.scratch.iterdir()]))
    assert seen == [step.scratch / "object"]
    assert step.is_complete()
    assert not step.scratch.exists()


def test_a_concurrent_run_waits_and_then_reuses_the_result(tmp_path, monkeypatch):
    runs, waiting = [], threading.Event()
    monkeypatch.setattr(cache, "say", lambda message: "waiting" in message and waiting.set())
    second = threading.Thread(target=Step(tmp_path, "tool", 1).ensure, args=("tool", lambda: runs.append(2)))

    def first():
        second.start()
        assert waiting.wait(60)
        runs.append(1)

    Step(tmp_path, "tool", 1).ensure("tool", first)
    second.join()
    assert runs == [1]


def test_an_unusable_cache_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DevError, match="OXIDE_CACHE_DIR"):
        Step(tmp_path / "file", "tool", 1).ensure("tool", lambda: None)
