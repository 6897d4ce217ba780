"""seeds.py FOLDER BUILD: writes the first inputs of the MIR fuzzer.

It exports some of the device tests with BUILD's engine, and cuts each export into programs of one function,
since a small input runs faster and a change to it is more likely to matter.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parents[3] / "tests"

# Of tests/language/cases, and of tests/simt.
CASES = """c_math coroutines cyclic_statics f128_arithmetic f128_casts function_pointers local_atomics niches
packed rare_intrinsics simd_floats simd_integers simd_lanes simd_memory slice_patterns tail_calls track_caller
trait_objects unions unsized_arguments unsized_tails variadics"""
KERNELS = "assembly atomics attributes host_statics inline_ptx linking nvptx parameters placement printing"

MOST_BYTES = 40_000
# The keys whose numbers are indices, by table.
KEYS = {
    "types": "type pointee element discriminant_type type_args params result",
    "functions": "function fallback",
    "allocations": "allocation vtable statics",
}
TABLE_OF = {key: table for table, keys in KEYS.items() for key in keys.split()}
# The keys whose texts choose what the import does.
CHOICES = {"kind", "op", "cast", "check", "section", "lang"}


def cases_as_crate() -> str:
    paths = {name: TESTS / f"language/cases/{name}.rs" for name in CASES.split()}
    gates = {
        gate for path in paths.values() for gate in re.findall(r"^#!\[feature.*", path.read_text(), re.M)
    }
    lines = [*sorted(gates), "#![allow(warnings)]", "extern crate alloc;", "use core::hint::black_box;"]
    lines.append(f'#[macro_use]\n#[path = "{TESTS}/language/support.rs"]\nmod support;')
    for name, path in paths.items():
        lines.append(f'#[path = "{path}"]\nmod {name};')
        lines.append(f"#[cuda_device::kernel]\nfn case_{name}(x: u64) {{ black_box({name}::run(x)); }}")
    return "\n".join(lines)


def export(engine: Path, source: Path, scratch: Path) -> Any:
    config, out = scratch / "export.yaml", scratch / source.stem
    stage = {"use": "frontend-mir", "with": {"source": str(source), "arch": "sm_90a"}}
    config.write_text(json.dumps({"version": 1, "stages": {"mir": stage}}))
    subprocess.run([engine, "run", config, "--out", out], check=True, stdout=subprocess.DEVNULL)
    return json.loads(next(out.glob("mir/*.mir.json")).read_text())


class Cut:
    """One function of a program with all that it names. Other functions keep only their signatures."""

    def __init__(self, program: Any, function: int) -> None:
        self._program = program
        self._function = function
        self._numbers: dict[tuple[str, int], int] = {}
        self._pending: list[tuple[str, int]] = []
        self.features: set[tuple[str, str]] = set()
        self.seed = {key: program[key] for key in ("format", "version", "crate", "target", "arch")}
        self.seed |= {"files": [{"path": "k.rs", "user": True}], "spans": [[0, 1, 1]]}
        self.seed |= {table: [] for table in KEYS}
        for key in ("kernels", "exports"):
            own = [each for each in program.get(key, []) if each.get("function") == function]
            self.seed[key] = self._copy(own, key)
        self._add_pending()
        if not self.seed["functions"]:
            # A static that points to the function has it imported.
            self.seed["allocations"].append(
                {"kind": "function", "function": self._number("functions", function)}
            )
            self.seed["statics"] = [0]
            self._add_pending()
        if ("float", "16") in self.features:
            self.seed["support"] = self._copy(program.get("support", []), "support")
            self._add_pending()

    def _number(self, table: str, index: int) -> int:
        if (table, index) not in self._numbers:
            self._numbers[table, index] = len(self.seed[table])
            self.seed[table].append(None)
            self._pending.append((table, index))
        return self._numbers[table, index]

    def _add_pending(self) -> None:
        while self._pending:
            table, index = self._pending.pop()
            entry = self._program[table][index]
            if table == "types":
                self.features.add((entry["kind"], str(entry["size"]) if entry["kind"] == "float" else ""))
            elif table == "functions" and entry["kind"] != "body":
                self.features.add((entry["kind"], entry["item"]))
            elif table == "functions" and index != self._function:
                body = [{"terminator": {"kind": "unreachable", "span": 0}}]
                entry = entry | {"locals": entry["locals"][: entry["arg_count"] + 1], "blocks": body}
            if table == "functions" and entry["kind"] == "body":
                entry = entry | {"symbol": "f"}
            self.seed[table][self._numbers[table, index]] = self._copy(entry, table)

    def _copy(self, value: Any, key: str) -> Any:
        if isinstance(value, dict):
            self.features.update((key, each) for each in value)
            return {each: self._copy(member, each) for each, member in value.items()}
        if isinstance(value, list):
            return [self._copy(item, key) for item in value]
        if key in CHOICES:
            self.features.add((key, value))
        if key == "span":
            return 0
        if key == "name":
            return value[:40]
        return self._number(TABLE_OF[key], value) if key in TABLE_OF else value


def cuts(program: Any) -> Iterator[Cut]:
    for index, function in enumerate(program["functions"]):
        if function["kind"] == "body":
            yield Cut(program, index)


def main() -> None:
    folder, build = map(Path, sys.argv[1:])
    candidates: list[tuple[int, str, bool, set[tuple[str, str]]]] = []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "cases.rs").write_text(cases_as_crate())
        for source in [scratch / "cases.rs", *(TESTS / f"simt/{each}.rs" for each in KERNELS.split())]:
            for cut in cuts(export(build / "bin/oxide-pipeline", source, scratch)):
                is_entry = bool(cut.seed["kernels"] or cut.seed["exports"]) and source.stem != "cases"
                text = json.dumps(
                    cut.seed | {"report_panics": len(candidates) % 2 == 0}, separators=(",", ":")
                )
                candidates.append((len(text), text, is_entry, cut.features))
    # Entries, and the smallest that have something new.
    seen: set[tuple[str, str]] = set()
    for number, (size, text, is_entry, features) in enumerate(sorted(candidates, key=lambda it: it[0])):
        if size <= MOST_BYTES and (is_entry or features - seen):
            seen |= features
            (folder / f"{number}.json").write_text(text)


if __name__ == "__main__":
    main()
