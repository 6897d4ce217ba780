import sys

import pytest

from dev import fuzz, sanitize, testing
from dev.process import DevError


@pytest.mark.parametrize(("reported", "tested", "status"), [(False, 0, 0), (True, 0, 1), (False, 1, 1)])
def test_a_report_fails_even_a_passing_suite(tmp_path, monkeypatch, capsys, reported, tested, status):
    def run_tests(folder, _):
        if reported:
            (folder / "reports/report.7").write_text("data race")
        return tested

    (tmp_path / "reports").mkdir()
    (tmp_path / "reports/report.1").write_text("of an earlier run")
    monkeypatch.setattr(testing, "run_tests", run_tests)
    assert sanitize.run_tests(tmp_path) == status
    assert ("data race" in capsys.readouterr().out) == reported


def test_a_planted_fault_must_be_reported(tmp_path):
    engine = tmp_path / "bin/oxide-pipeline"
    engine.parent.mkdir()
    engine.write_text(f"#!/bin/sh\necho 'ThreadSanitizer: data race' > '{tmp_path}/reports/report.1'\n")
    engine.chmod(0o755)
    sanitize.require_planted_faults_seen(tmp_path, tmp_path, "thread")
    engine.write_text("#!/bin/sh\nexit 66\n")
    with pytest.raises(DevError, match="the race planted in a worker was not reported"):
        sanitize.require_planted_faults_seen(tmp_path, tmp_path, "thread")


def test_time_asleep_is_not_fuzzing():
    script = """
import signal, sys, time
signal.signal(signal.SIGUSR1, lambda *_: sys.exit(0 if time.process_time() >= 0.29 else 1))
time.sleep(0.5)
while time.process_time() < 20: pass
sys.exit(1)
"""
    status, used = fuzz.run_for([sys.executable, "-IS", "-c", script], 0.3, {})
    assert status == 0
    assert used >= 0.3


def test_a_finding_ends_the_run():
    assert fuzz.run_for(["sh", "-c", "exit 77"], 600, {})[0] == 77
