"""A case is one test, in one mode, on one backend."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

BACKENDS = ("llc", "nvvm")
MODES = ("release", "debug")


class Outcome(StrEnum):
    PENDING = "pending"
    PASS = "pass"
    IGNORED = "ignored"
    # Left out on the word of the expectations, because it would take too long.
    SKIPPED = "skipped"
    REFUSED = "does not compile"
    TIMEOUT = "time-out"
    PANIC = "panic"
    # A `should_panic` test returned, or its panic had another text.
    WRONG_END = "wrong end"
    FAULT = "fault"


@dataclass
class Case:
    suite: str
    mode: str
    backend: str
    name: str
    # The text that its panic must hold, or None if it must not panic.
    panics: str | None = None
    # The PTX, relative to the file that lists the case, and the kernel's argument that runs this test.
    module: str | None = None
    index: int = 0
    outcome: str = Outcome.PENDING
    detail: str = ""
    # Where it ran: `emulator` or `gpu`.
    device: str = ""
    seconds: float = 0

    def label(self) -> str:
        return f"{self.suite}::{self.name} ({self.mode}, {self.backend})"


def load(path: Path) -> list[Case]:
    return [Case(**fields) for fields in json.loads(path.read_text())] if path.exists() else []


def save(path: Path, cases: Iterable[Case]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text("[\n" + ",\n".join(json.dumps(vars(case)) for case in cases) + "\n]\n")
    partial.replace(path)
