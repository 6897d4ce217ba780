"""Groups tests into modules of one kernel each, and compiles those."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from library.cases import Case, Outcome
from library.listing import Test, kernel
from library.mir import Program, Ref
from library.pipeline import Pipeline

# Of MIR. Each shard compiles its own copy of what tests share, but the tools slow down on large modules.
SHARD_BYTES = 12_000_000


@dataclass(frozen=True)
class Shard:
    tests: Sequence[Test]
    # ir-pliron's option.
    panic: str


def plan(program: Program, tests: Sequence[Test], panic: str) -> Iterator[Shard]:
    """Neighbours in `tests` stay together, since they share the most code."""
    start, size = 0, 0
    reached: set[Ref] = set()
    for end, test in enumerate(tests, 1):
        size += program.reach([test.allocation], reached)
        if size >= SHARD_BYTES or end == len(tests):
            yield Shard(tests[start:end], panic)
            start, size, reached = end, 0, set()


class Compiler:
    def __init__(self, pipeline: Pipeline, program: Program, mode: str, folder: Path) -> None:
        self._pipeline, self._program, self._mode, self._folder = pipeline, program, mode, folder
        self._list = Ref("allocations", program.find("allocations", name="test::SHARD"))

    def compile(self, shard: Shard, cases: dict[str, dict[str, Case]]) -> None:
        """Gives each of `cases`, which go by backend and name, a module or an error.

        A shard that fails is halved, so that a test takes no other down. A lone test that fails leaves its
        config behind.
        """
        (self._folder / "shards").mkdir(exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix="", dir=self._folder / "shards"))
        (folder / "shard.mir.json").write_text(self._extract(shard.tests))
        stages = {
            "mir": {"use": "file", "with": {"path": "shard.mir.json", "kind": "mir"}},
            "ir": {"use": "ir-pliron", "from": "mir", "with": {"panic": shard.panic}},
            "llvm": {"use": "llvm-emit", "from": "ir"},
        } | {backend: {"use": f"ptx-{backend}", "from": "llvm"} for backend in cases}
        results = self._pipeline.run(folder, self._mode, stages, fma_contraction=False)

        failed = {}
        for backend, by_name in cases.items():
            if (ptx := results[backend].output) is None:
                failed[backend] = by_name
                continue
            module = ptx.rename(folder / f"{backend}.ptx").relative_to(self._folder)
            for index, test in enumerate(shard.tests):
                by_name[test.name].module, by_name[test.name].index = str(module), index

        if failed and len(shard.tests) == 1:
            for backend, by_name in failed.items():
                case = by_name[shard.tests[0].name]
                errors = [results[s].messages for s in ("ir", "llvm", backend) if results[s].output is None]
                case.outcome, case.detail = Outcome.REFUSED, f"{errors[0]}\nsee {folder}/config.yaml"
            return
        shutil.rmtree(folder / "out")
        (folder / "shard.mir.json").unlink()
        if failed:
            half = len(shard.tests) // 2
            for tests in (shard.tests[:half], shard.tests[half:]):
                self.compile(Shard(tests, shard.panic), failed)

    def _extract(self, tests: Sequence[Test]) -> str:
        """The kernel `run_test`, with these tests in the stand-in's `SHARD`."""
        program, entry = self._program, kernel(self._program, "run_test")
        reached: set[Ref] = set()
        functions = [Ref("functions", root["function"]) for root in [entry, *program.head.get("support", [])]]
        program.reach([*functions, *(test.allocation for test in tests)], reached)
        array = Ref("allocations", len(program.tables["allocations"]))
        pointers = [{"offset": 8 * i, "allocation": test.allocation.number} for i, test in enumerate(tests)]
        filled = {
            "bytes": (bytes(8) + len(tests).to_bytes(8, "little")).hex(),
            "relocations": [{"offset": 0, "allocation": array.number}],
        }
        addends = b"".join(test.offset.to_bytes(8, "little") for test in tests)
        replaced = {
            array: {"kind": "memory", "bytes": addends.hex(), "align": 8, "relocations": pointers},
            self._list: program.entry(*self._list) | filled,
        }
        return program.extract(entry, reached, replaced)
