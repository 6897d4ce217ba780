"""Runs ctest, and counts the individual tests inside its entries."""

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from .cache import locked, remove_tree

CARGO_TOTAL = re.compile(r"^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored", re.MULTILINE)


@dataclass
class Tally:
    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.passed += other.passed
        self.failed += other.failed
        self.skipped += other.skipped

    def is_empty(self) -> bool:
        return not (self.passed or self.failed or self.skipped)

    def report(self) -> str:
        total = f"{self.passed} passed, {len(self.failed)} failed, {len(self.skipped)} skipped"
        skipped = [f"SKIPPED {name}" for name in self.skipped]
        return "\n".join([*skipped, *(f"FAILED {name}" for name in self.failed), total])


def _with_reason(name: str, reason: str) -> str:
    lines = reason.strip().splitlines()
    return f"{name}: {lines[-1]}" if lines else name


def _from_xml(path: Path) -> Tally:
    """Reads the JUnit dialects of GoogleTest, lit and pytest."""
    try:
        cases = list(ElementTree.parse(path).iter("testcase"))
    except ElementTree.ParseError as error:
        return Tally(failed=[f"{path}: {error}"])
    tally = Tally()
    for case in cases:
        name, skip = f"{case.get('classname')} {case.get('name')}", case.find("skipped")
        if case.find("failure") is not None or case.find("error") is not None:
            tally.failed.append(name)
        elif skip is not None:
            tally.skipped.append(_with_reason(name, skip.get("message", "")))
        elif case.get("status") == "notrun":
            tally.skipped.append(f"{name}: disabled")
        else:
            tally.passed += 1
    return tally


def _from_cargo(entry: str, printed: str) -> Tally:
    """Stable Rust's test harness writes no XML."""
    tally = Tally()
    for passed, failed, ignored in CARGO_TOTAL.findall(printed):
        tally.add(Tally(int(passed), [entry] * int(failed), [f"{entry}: marked #[ignore]"] * int(ignored)))
    return tally


def _from_entry(entry: ElementTree.Element, results: Path) -> Tally:
    name, printed = entry.get("name", ""), entry.findtext("system-out", "")
    details, skip = results / f"{name}.xml", entry.find("skipped")
    tally = _from_xml(details) if details.exists() else _from_cargo(name, printed)
    status = entry.get("status")
    if status == "run":
        if not tally.is_empty():
            return tally
        return Tally(skipped=[f"{name}: holds no test"]) if details.exists() else Tally(passed=1)
    # ctest also writes <skipped> for a program that it could not find, which is a failure.
    if status == "disabled" or (skip is not None and skip.get("message", "").startswith("SKIP_")):
        return Tally(skipped=[_with_reason(name, printed)]) if tally.is_empty() else tally
    # A crash or a timeout leaves no failed test in the entry's own report.
    tally.failed = tally.failed or [name]
    return tally


def count(summary: Path, results: Path) -> Tally:
    """`summary` is ctest's own report. The entry NAME may list its tests in `results`/NAME.xml."""
    tally = Tally()
    if summary.exists():
        for entry in ElementTree.parse(summary).iter("testcase"):
            tally.add(_from_entry(entry, results))
    return tally


def run_tests(folder: Path, arguments: Sequence[str]) -> int:
    results, summary = folder / "test-results", folder / "ctest-results.xml"
    with locked(folder / "dev.lock", f"testing in {folder}"):
        remove_tree(results)
        results.mkdir()
        summary.unlink(missing_ok=True)
        command = ["ctest", "--output-on-failure", "--no-tests=error", "--output-junit", str(summary)]
        command += ["--test-output-size-passed", "10000000", "--test-output-size-failed", "10000000"]
        command += ["--parallel", str(len(os.sched_getaffinity(0)))]
        status = subprocess.call([*command, *arguments], cwd=folder)
        tally = count(summary, results)
    print(tally.report())
    return 1 if status != 0 or tally.failed else 0
