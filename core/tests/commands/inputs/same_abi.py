"""same_abi.py FROZEN.h LIVE.h: fails unless LIVE.h only adds to what FROZEN.h declares. Clang reads both."""

import json
import re
import subprocess
import sys


def clang(header, *flags):
    command = ["clang", "-x", "c", "-fsyntax-only", *flags, header]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def facts(header):
    """What a compiled plugin relies on, by name; and each struct's size."""
    found, sizes = {}, {}
    for name, value in re.findall(r"#define (OXIDE_ABI\w+) (.*)", clang(header, "-E", "-dM")):
        found[name] = value
    for node in json.loads(clang(header, "-Xclang", "-ast-dump=json"))["inner"]:
        if node.get("name", "").startswith("oxide_") and "type" in node:
            found[node["name"]] = node["type"]["qualType"]
        for constant in node["inner"] if node["kind"] == "EnumDecl" else ():
            # Each value is written out, so that none shifts when a name is added.
            found[constant["name"]] = constant["inner"][0]["value"]
    layouts = clang(header, "-Xclang", "-fdump-record-layouts-complete")
    for struct, fields, size in re.findall(r"\| struct (oxide_\w+)\n(.*?)\| \[sizeof=(\d+)", layouts, re.S):
        sizes[struct] = int(size)
        for offset, kind, name in re.findall(r"(\d+) \|   (\S.*) (\w+)$", fields, re.M):
            found[f"{struct}.{name}"] = (int(offset), kind)
    return found, sizes


frozen, frozen_sizes = facts(sys.argv[1])
live, _ = facts(sys.argv[2])
problems = [
    f"{name} was {was}, and is {live.get(name, 'gone')}"
    for name, was in frozen.items()
    if live.get(name) != was
]
# An older plugin's padding holds garbage, and lies within the `size` that it declares.
problems += [
    f"{name} is new, but lies within the old struct"
    for name, fact in live.items()
    if name not in frozen and "." in name and fact[0] < frozen_sizes.get(name.split(".")[0], 0)
]
fields = sum("." in name for name in frozen)
print(
    "\n".join(problems)
    or f"kept: {len(frozen_sizes)} structs, {fields} fields, {len(frozen) - fields} others"
)
sys.exit(1 if problems else 0)
