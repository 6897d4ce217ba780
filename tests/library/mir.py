"""Reads a large `mir` artifact, and cuts smaller ones out of it. Entries stay text until they are needed."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

# The keys of docs/mir-format.md that hold an index, or a list of them.
_KEYS = {
    "spans": ["span"],
    "types": ["type", "pointee", "element", "discriminant_type", "result", "type_args", "params"],
    "allocations": ["allocation", "vtable"],
    "functions": ["function", "fallback"],
}
_TABLE_OF = {key: table for table, keys in _KEYS.items() for key in keys}
_REFERENCE = re.compile(rf'"({"|".join(_TABLE_OF)})":(\[?)([\d,]*\d)')


class Ref(NamedTuple):
    table: str
    number: int


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


class Program:
    def __init__(self, path: Path) -> None:
        self.head: dict[str, Any] = {}
        self.tables: dict[str, list[str]] = {}
        self._references: dict[Ref, list[Ref]] = {}
        text, decode = path.read_text(), json.JSONDecoder().raw_decode
        at = 0
        while text[at] != "}":
            key, at = decode(text, at + 1)
            at += len(":")
            if key not in _KEYS:
                self.head[key], at = decode(text, at)
                continue
            entries = self.tables[key] = []
            at += text[at + 1] == "]"
            while text[at] != "]":
                start, at = at + 1, decode(text, at + 1)[1]
                entries.append(text[start:at])
            at += 1

    def entry(self, table: str, number: int) -> Any:
        return json.loads(self.tables[table][number])

    def find(self, table: str, **keys: Any) -> int:
        """The number of the one entry that has these values."""
        hint = compact(keys)[1:-1].split(",")[0]
        candidates = (number for number, text in enumerate(self.tables[table]) if hint in text)
        [found] = (number for number in candidates if keys.items() <= self.entry(table, number).items())
        return found

    def references(self, ref: Ref) -> list[Ref]:
        if ref not in self._references:
            found = set(_REFERENCE.findall(self.tables[ref.table][ref.number]))
            self._references[ref] = [
                Ref(_TABLE_OF[key], int(number)) for key, _, numbers in found for number in numbers.split(",")
            ]
        return self._references[ref]

    def reach(self, roots: Iterable[Ref], reached: set[Ref]) -> int:
        """Adds all that `roots` lead to, and returns how many bytes of functions were new."""
        pending, size = list(roots), 0
        while pending:
            ref = pending.pop()
            if ref not in reached:
                reached.add(ref)
                if ref.table != "spans":
                    pending += self.references(ref)
                if ref.table == "functions":
                    size += len(self.tables[ref.table][ref.number])
        return size

    def extract(self, kernel: Any, kept: Iterable[Ref], replaced: Mapping[Ref, Any]) -> str:
        """An artifact with one kernel. `replaced` may also add entries, under numbers that are free."""
        texts: dict[str, list[str]] = {table: [] for table in _KEYS}
        numbers: dict[str, dict[str, str]] = {table: {} for table in _KEYS}
        for ref in sorted({*kept, *replaced}):
            numbers[ref.table][str(ref.number)] = str(len(texts[ref.table]))
            texts[ref.table].append(
                compact(replaced[ref]) if ref in replaced else self.tables[ref.table][ref.number]
            )
        head = compact(self.head | {"kernels": [kernel]})[:-1]
        whole = head + "".join(f',"{table}":[{",".join(texts[table])}]' for table in texts) + "}"

        def renumber(match: re.Match[str]) -> str:
            key, bracket, old = match.groups()
            new = numbers[_TABLE_OF[key]]
            return (
                f'"{key}":[{",".join(new[n] for n in old.split(","))}' if bracket else f'"{key}":{new[old]}'
            )

        return _REFERENCE.sub(renumber, whole)
