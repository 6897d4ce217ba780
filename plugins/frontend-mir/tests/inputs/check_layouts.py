"""Compares exported layouts with the statics in which rustc's const evaluator wrote its own answers.

A static `Facts<T, N>` holds T's size, its alignment, and the offset of each field of each variant.
A static `Tagged<T>` holds the index of a variant, and a value of that variant.
"""

import json
import sys
from pathlib import Path
from typing import Any

MODULE: dict[str, Any] = json.loads(Path(sys.argv[1]).read_text())
TYPES: list[dict[str, Any]] = MODULE["types"]


def number(data: bytes, offset: int, size: int = 8) -> int:
    return int.from_bytes(data[offset : offset + size], "little")


def check_facts(holder: dict[str, Any], data: bytes) -> None:
    subject = TYPES[TYPES[holder["fields"][0]["type"]]["pointee"]]
    fields = [field for part in subject.get("variants", [subject]) for field in part["fields"]]
    exported = [subject["size"], subject["align"], *(field["offset"] for field in fields)]
    expected = [number(data, offset) for offset in range(8, len(data), 8)]
    assert exported == expected, (subject["name"], exported, expected)


def variant_of(enum: dict[str, Any], data: bytes) -> int:
    tag = enum["tag"]
    modulus = 1 << tag["bits"]
    value = number(data, tag["offset"], tag["bits"] // 8)
    if niche := tag.get("niche"):
        variant = niche["first"] + (value - int(niche["start"])) % modulus
        return int(variant if variant <= niche["last"] else niche["untagged"])
    return [int(variant["discriminant"]) % modulus for variant in enum["variants"]].index(value)


def check_tagged(holder: dict[str, Any], data: bytes) -> None:
    value = holder["fields"][1]
    enum = TYPES[value["type"]]
    assert variant_of(enum, data[value["offset"] :]) == number(data, 0), enum["name"]


def main() -> None:
    statics = [allocation for allocation in MODULE["allocations"] if allocation["kind"] == "static"]
    for static in statics:
        holder = TYPES[static["type"]]
        {"Facts": check_facts, "Tagged": check_tagged}[holder["item"]](holder, bytes.fromhex(static["bytes"]))
    print(len(statics), "agree")


main()
