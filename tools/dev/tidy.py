"""clang-tidy over a build's files, remembering by content which ones passed."""

import functools
import hashlib
import json
import os
import shlex
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from .cache import digest
from .compiler_launcher import prerequisites
from .process import DevError, attempt, output, say


def _without(arguments: Sequence[str], flag: Sequence[str], length: int) -> list[str]:
    for index in range(len(arguments)):
        if arguments[index : index + len(flag)] == flag:
            return [*arguments[:index], *arguments[index + length :]]
    return list(arguments)


@dataclass(frozen=True)
class Unit:
    file: Path
    directory: Path
    command: list[str]

    @property
    def arguments(self) -> list[str]:
        """The command without its object and precompiled header, whose source it still includes."""
        return _without(_without(self.command, ["-o"], 2), ["-Xclang", "-include-pch"], 4)

    def database_entry(self) -> dict[str, object]:
        """Keeps the precompiled header if it has been built: that halves clang-tidy's time on MLIR."""
        built = all((self.directory / each).exists() for each in self.command if each.endswith(".pch"))
        arguments = self.command if built else self.arguments
        return {"directory": str(self.directory), "file": str(self.file), "arguments": arguments}


def read_units(build: Path, sources: Sequence[Path]) -> list[Unit]:
    """The first compile command of each of `sources` that the build compiles."""
    database = build / "compile_commands.json"
    if not database.exists():
        raise DevError(f"{database} does not exist; configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    units: dict[Path, Unit] = {}
    for entry in json.loads(database.read_text()):
        directory = Path(entry["directory"])
        file = (directory / entry["file"]).resolve()
        if file in sources:
            units.setdefault(file, Unit(file, directory, shlex.split(entry["command"])))
    return list(units.values())


class Tidy:
    def __init__(self, program: str, root: Path, verdicts: Path) -> None:
        self._program = program
        self._root = root
        self._verdicts = verdicts
        self._version = [line for line in output([program, "--version"]).splitlines() if "version" in line]
        self._content = functools.cache(self._read_content)

    def _portable(self, text: str) -> str:
        return text.replace(str(self._root), "<checkout>")

    def _read_content(self, path: Path) -> str:
        # Generated headers name the checkout too.
        return hashlib.sha256(path.read_bytes().replace(bytes(self._root), b"<checkout>")).hexdigest()

    def _inputs(self, unit: Unit) -> list[Path] | None:
        """Every file that the verdict depends on, or None if the unit does not even preprocess."""
        done = attempt([*unit.arguments, "-M", "-w"], cwd=unit.directory, capture=True)
        if done.returncode != 0:
            return None
        configs = [folder / ".clang-tidy" for folder in unit.file.parents]
        included = [unit.directory / name for name in prerequisites(done.stdout)]
        return [*filter(Path.exists, configs), *included]

    def _key(self, unit: Unit, inputs: Sequence[Path], *, reread: bool = False) -> str:
        content = self._read_content if reread else self._content
        files = [(self._portable(str(path)), content(path)) for path in inputs]
        return digest([self._version, list(map(self._portable, unit.arguments)), files])

    def check(self, unit: Unit, only_including: Sequence[Path] = ()) -> tuple[str, str]:
        """Returns "passed", "unchanged", "failed" or "unrelated", and what a failure printed."""
        inputs = self._inputs(unit)
        if inputs and only_including and not {path.resolve() for path in inputs} & set(only_including):
            return "unrelated", ""
        key = self._key(unit, inputs) if inputs else None
        if key and (self._verdicts / key).exists():
            return "unchanged", ""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "compile_commands.json").write_text(json.dumps([unit.database_entry()]))
            done = attempt([self._program, "--quiet", "-p", folder, unit.file], capture=True)
        if done.returncode != 0:
            return "failed", done.stdout + done.stderr
        # A file that was edited meanwhile has not been checked.
        if inputs and key and key == self._key(unit, inputs, reread=True):
            self._verdicts.mkdir(parents=True, exist_ok=True)
            (self._verdicts / key).touch()
        return "passed", ""

    def check_all(self, units: Sequence[Unit], only_including: Sequence[Path] = ()) -> bool:
        verdicts = []
        pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
        try:
            jobs = {pool.submit(self.check, unit, only_including): unit for unit in units}
            for job in as_completed(jobs):
                verdict, printed = job.result()
                verdicts.append(verdict)
                if verdict in ("passed", "failed"):
                    say(f"[{len(verdicts)}/{len(units)}] {jobs[job].file.relative_to(self._root)} {verdict}")
                print(printed, end="", flush=True)
        finally:
            pool.shutdown(cancel_futures=True)
        counts = (f"{each} {verdicts.count(each)}" for each in ("passed", "unchanged", "failed"))
        say(f"clang-tidy: {', '.join(counts)}")
        return "failed" not in verdicts
