"""Prints a MIR file for FileCheck: one line for each entry, with names in place of indices.

An index that is out of range, or a symbol that is not unique, is an error.
"""

import json
import sys
from pathlib import Path
from typing import Any

TYPE_KEYS = {"type", "pointee", "element", "discriminant_type", "result", "type_args", "params"}
MODULE: dict[str, Any] = json.loads(Path(sys.argv[1]).read_text())


def position(span: int) -> str:
    file, line, column = MODULE["spans"][span]
    return f"{Path(MODULE['files'][file]['path']).name}:{line}:{column}"


def show(value: Any, key: str = "") -> str:
    if isinstance(value, list):
        return "[" + ", ".join(show(item, key) for item in value) + "]"
    if isinstance(value, dict):
        return "{" + " ".join(f"{name}={show(item, name)}" for name, item in value.items()) + "}"
    if key in TYPE_KEYS:
        return f"<{MODULE['types'][value]['name']}>"
    if key in ("function", "fallback"):
        return f"<{MODULE['functions'][value]['name']}>"
    if key in ("allocation", "vtable"):
        allocation = MODULE["allocations"][value]
        return f"<{allocation.get('name', allocation['kind'])}>"
    return position(value) if key == "span" else str(value)


def show_function(function: dict[str, Any]) -> None:
    print(
        "function", show({key: value for key, value in function.items() if key not in ("blocks", "symbol")})
    )
    for block in function.get("blocks", []):
        for step in [*block["statements"], block["terminator"]]:
            print(" ", show(step))


def main() -> None:
    symbols = [function["symbol"] for function in MODULE["functions"] if function["kind"] != "foreign"]
    assert len(symbols) == len(set(symbols)), "two functions share a symbol"
    print("module", show({key: value for key, value in MODULE.items() if not isinstance(value, list)}))
    for table in ("kernel", "file", "type", "allocation"):
        for entry in MODULE[table + "s"]:
            print(table, show(entry))
    for function in MODULE["functions"]:
        show_function(function)


main()
