"""The cases of one suite in one mode, kept in a folder with their modules so that a run can be resumed."""

import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from library import cases, shards, suites
from library.cases import Case, Outcome
from library.expectations import Expectations
from library.listing import Test, list_tests
from library.mir import Program
from library.pipeline import Pipeline

# Compiles some cases, and returns them.
Task = Callable[[], list[Case]]


def matches(name: str, patterns: Sequence[str]) -> bool:
    """A pattern names a test, or a module that it is in."""
    return not patterns or any(fnmatchcase(name, p) or fnmatchcase(name, f"{p}::*") for p in patterns)


class Ledger:
    def __init__(self, root: Path, suite: str, mode: str) -> None:
        self.suite, self.mode, self.folder = suite, mode, root / f"{suite}-{mode}"
        self.cases = {(case.name, case.backend): case for case in cases.load(self.folder / "cases.json")}
        self._lock = threading.Lock()

    def save(self) -> None:
        with self._lock:
            self.folder.mkdir(parents=True, exist_ok=True)
            cases.save(self.folder / "cases.json", self.cases.values())

    def export(
        self, pipeline: Pipeline, library: Path, patterns: Sequence[str], reuse: bool
    ) -> Program | None:
        """None if the patterns choose nothing of this suite."""
        package = library / self.suite
        every = suites.modules(package)
        chosen = [m for m in every if matches(m, [pattern.split("::")[0] for pattern in patterns])]
        whole = self.folder / f"whole/out/mir/{self.suite}.mir.json"
        if not chosen:
            return None
        if reuse and whole.exists():
            return Program(whole)
        if chosen == every:
            return Program(suites.export(pipeline, package, self.mode, None, self.folder / "whole"))
        return Program(suites.export(pipeline, package, self.mode, chosen, self.folder / "part"))

    def compile_tasks(
        self,
        pipeline: Pipeline,
        program: Program,
        backends: Sequence[str],
        is_wanted: Callable[[str], bool],
        expectations: Expectations,
        explain: bool,
    ) -> Iterator[Task]:
        """Forgets what is known of the wanted tests. With `explain`, every panic is reported."""
        groups: dict[tuple[str, str], list[Test]] = {}
        for test in sorted(list_tests(program), key=lambda test: test.name):
            if not is_wanted(test.name):
                continue
            own = [Case(self.suite, self.mode, backend, test.name, test.panics) for backend in backends]
            for case in own:
                self.cases[test.name, case.backend] = case
                if test.ignored is not None:
                    case.outcome, case.detail = Outcome.IGNORED, test.ignored
                elif all(map(expectations.skips, own)):
                    case.outcome = Outcome.SKIPPED
            if own[0].outcome == Outcome.PENDING:
                expected = {entry.outcome for entry in expectations.of_test(self.suite, test.name)}
                reports = explain or test.panics is not None or Outcome.PANIC in expected
                apart = test.name if Outcome.REFUSED in expected else ""
                groups.setdefault(("report" if reports else "trap", apart), []).append(test)
        self.save()
        self._remove_unused_shards()

        compiler = shards.Compiler(pipeline, program, self.mode, self.folder)

        def compile_shard(shard: shards.Shard) -> list[Case]:
            own = {b: {test.name: self.cases[test.name, b] for test in shard.tests} for b in backends}
            compiler.compile(shard, own)
            return [case for by_name in own.values() for case in by_name.values()]

        for (panic, _), tests in groups.items():
            yield from (partial(compile_shard, shard) for shard in shards.plan(program, tests, panic))

    def _remove_unused_shards(self) -> None:
        used = {Path(case.module).parent.name for case in self.cases.values() if case.module}
        for folder in self.folder.glob("shards/*"):
            if folder.name not in used:
                shutil.rmtree(folder)
