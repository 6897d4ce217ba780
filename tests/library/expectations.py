"""Holds outcomes against expectations.toml, and prints the totals."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from library.cases import Case, Outcome

SECONDS = 60
# A test that is expected to run out of time gets less, so that one near the limit gives the same verdict on
# any machine.
SECONDS_IF_SLOW = 1


@dataclass(frozen=True)
class Expectation:
    reason: str
    outcome: str
    tests: list[str]
    # Modes, backends and devices, all of which must be the case's.
    only: list[str] = field(default_factory=list)
    # The error or the panic must hold one of these texts.
    messages: list[str] = field(default_factory=lambda: [""])


class Expectations:
    def __init__(self, path: Path, seconds: float = SECONDS, slow: bool = False) -> None:
        """With `slow`, a test that would be skipped or run out of time is expected to pass."""
        self._seconds = seconds
        self._entries = [Expectation(**entry) for entry in tomllib.loads(path.read_text()).get("failure", [])]
        if slow:
            self._entries = [e for e in self._entries if e.outcome not in (Outcome.SKIPPED, Outcome.TIMEOUT)]
        self._found: dict[str, list[Expectation]] = {}

    def of_test(self, suite: str, name: str) -> list[Expectation]:
        """Those for any mode, backend or device."""
        path = f"{suite}::{name}"
        if path not in self._found:
            self._found[path] = [e for e in self._entries if any(fnmatchcase(path, p) for p in e.tests)]
        return self._found[path]

    def of_case(self, case: Case) -> Expectation | None:
        facts = {case.mode, case.backend, case.device}
        return next((e for e in self.of_test(case.suite, case.name) if facts.issuperset(e.only)), None)

    def skips(self, case: Case) -> bool:
        expected = self.of_case(case)
        return expected is not None and expected.outcome == Outcome.SKIPPED

    def limit(self, case: Case) -> float:
        expected = self.of_case(case)
        return SECONDS_IF_SLOW if expected and expected.outcome == Outcome.TIMEOUT else self._seconds

    def are_met(self, case: Case) -> bool:
        if (expected := self.of_case(case)) is None:
            return case.outcome == Outcome.PASS
        return case.outcome == expected.outcome and any(text in case.detail for text in expected.messages)

    def unused(self, suite: str, names: Sequence[str]) -> list[str]:
        """The patterns for `suite` that match none of its tests."""
        patterns = [p for entry in self._entries for p in entry.tests if p.startswith(f"{suite}::")]
        return [p for p in patterns if not any(fnmatchcase(f"{suite}::{name}", p) for name in names)]


def report(cases: Sequence[Case], expectations: Expectations) -> bool:
    """Whether there are cases, and all are as expected."""
    surprises = [case for case in cases if not expectations.are_met(case)]
    for case in surprises:
        if case.outcome != Outcome.PENDING:
            print(f"UNEXPECTED {case.outcome}: {case.label()}")
            print(*(f"    {line}\n" for line in case.detail.splitlines()), sep="", end="")
    for group in sorted({(case.suite, case.mode, case.backend) for case in cases}):
        counts = Counter(case.outcome for case in cases if (case.suite, case.mode, case.backend) == group)
        total, passed = counts.total(), counts.pop(Outcome.PASS, 0)
        rest = "".join(f"; {outcome}: {count}" for outcome, count in sorted(counts.items()))
        print(f"{' '.join(group)}: {passed} of {total} passed ({passed / total:.2%}){rest}")
    print(f"{len(cases) - len(surprises)} as expected, {len(surprises)} not")
    return bool(cases) and not surprises
