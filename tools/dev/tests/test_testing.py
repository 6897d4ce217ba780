"""Runs the real ctest, since what matters is how it reports each outcome."""

import pytest

from dev.testing import run_tests

MIXED = """<testsuite>
  <testcase classname="A" name="one"/><testcase classname="A" name="two"/>
  <testcase classname="A" name="gpu"><skipped message="no device"/></testcase>
  <testcase classname="A" name="DISABLED_x" status="notrun"/>
</testsuite>"""
FAILING = '<testsuite><testcase classname="A" name="bad"><failure/></testcase></testsuite>'


@pytest.fixture
def ctest(tmp_path, capfd):
    def run(script, xml="", extra="", arguments=()):
        (tmp_path / "report").write_text(xml)
        (tmp_path / "script").write_text(("cp report test-results/suite.xml\n" if xml else "") + script)
        (tmp_path / "CTestTestfile.cmake").write_text(f"add_test(suite sh script)\n{extra}\n")
        return run_tests(tmp_path, arguments), capfd.readouterr().out.splitlines()

    return run


def test_individual_tests_are_counted_and_skips_named(ctest):
    status, lines = ctest("", MIXED, "add_test(plain true)")
    assert status == 0
    assert lines[-3:] == [
        "SKIPPED A gpu: no device",
        "SKIPPED A DISABLED_x: disabled",
        "3 passed, 0 failed, 2 skipped",
    ]


@pytest.mark.parametrize(
    ("script", "xml", "extra", "total"),
    [
        ("exit 1", FAILING, "", "0 passed, 1 failed, 0 skipped"),
        ("exit 0", FAILING, "", "0 passed, 1 failed, 0 skipped"),
        ("exit 1", MIXED, "", "2 passed, 1 failed, 2 skipped"),
        ("exit 0", "<testsuite", "", "0 passed, 1 failed, 0 skipped"),
        ("exit 1", "", "", "0 passed, 1 failed, 0 skipped"),
        ("exit 0", "", "add_test(unbuilt ./absent)", "1 passed, 1 failed, 0 skipped"),
    ],
)
def test_every_kind_of_failure_counts_once(ctest, script, xml, extra, total):
    status, lines = ctest(script, xml, extra)
    assert (status, lines[-1]) == (1, total)


def test_a_skipped_entry_is_not_a_pass(ctest):
    _, lines = ctest(
        "echo no nvcc; exit 77", extra="set_tests_properties(suite PROPERTIES SKIP_RETURN_CODE 77)"
    )
    assert lines[-2:] == ["SKIPPED suite: no nvcc", "0 passed, 0 failed, 1 skipped"]


def test_cargo_output_is_counted(ctest):
    line = "echo 'test result: ok. {} passed; 0 failed; {} ignored; 0 measured'\n"
    _, lines = ctest(line.format(12, 1) + line.format(3, 0))
    assert lines[-2:] == ["SKIPPED suite: marked #[ignore]", "15 passed, 0 failed, 1 skipped"]


def test_old_results_are_forgotten_and_no_match_fails(ctest):
    ctest("", MIXED)
    assert ctest("")[1][-1] == "1 passed, 0 failed, 0 skipped"
    status, lines = ctest("", arguments=["-R", "absent"])
    assert (status, lines[-1]) == (1, "0 passed, 0 failed, 0 skipped")
