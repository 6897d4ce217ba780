"""Imports small programs that each break the format in one way, and expects a message about each."""

import json
import subprocess
import sys
from pathlib import Path


def number(kind, bits):
    scalars = [{"offset": 0, "kind": kind, "bits": bits}]
    return {"name": f"{kind}{bits}", "kind": kind, "size": bits // 8, "align": 4, "scalars": scalars}


def struct(size, *fields, **more):
    fields = [{"name": "0", "type": each, "offset": 0} for each in fields]
    return {"name": "S", "kind": "struct", "size": size, "align": 4, "fields": fields, **more}


def array(size, count):
    return {"name": "A", "kind": "array", "size": size, "align": 4, "element": U32, "count": count}


UNIT, U32, F128, LANES, VECTOR, OWN = range(6)
TYPES = [struct(0), number("int", 32), number("float", 128), array(16, 4), struct(16, LANES)]
RETURN = {"kind": "return", "span": 0}


def function(kind, item, **more):
    return {"kind": kind, "name": item, "symbol": item, "item": item, "crate": "c", "span": 0, **more}


def body(locals_, statements, end):
    blocks = [{"statements": statements, "terminator": {"span": 0, **end}}, {"terminator": RETURN}]
    return function("body", "f", locals=[{"type": each} for each in locals_], arg_count=0, blocks=blocks)


def program(*types, statements=(), end=RETURN, functions=(), **more):
    """Its kernel has one local of each type, under that type's number."""
    types = [*TYPES, *types]
    return {
        "format": "oxide-mir",
        "version": 1,
        "crate": "c",
        "arch": "sm_90",
        "files": [{"path": "k.rs"}],
        "spans": [[0, 1, 1]],
        "types": types,
        "functions": [body(range(len(types)), statements, end), *functions],
        "allocations": [{"kind": "address"}],
        "kernels": [{"name": "k", "function": 0}],
        **more,
    }


def call(callee, result, *args, **more):
    args = [{"copy": {"local": each}} for each in args]
    return {
        "kind": "call",
        "callee": callee,
        "args": args,
        "destination": {"local": result},
        "target": 1,
        **more,
    }


def intrinsic(item, result, *args, types=(), **more):
    end = call({"function": 1}, result, *args)
    return program(*types, end=end, functions=[function("intrinsic", item, **more)])


def assign_float(**value):
    assign = {"kind": "assign", "span": 0, "place": {"local": OWN}, "value": value}
    enum = ENUM | {"discriminant_type": U32}
    return program(number("float", 32), enum, statements=[assign])


def assembly(operand):
    return program(end={"kind": "assembly", "operands": [operand], "target": 1})


ENUM = {"name": "E", "kind": "enum", "size": 4, "align": 4, "tag": {"offset": 0, "kind": "int", "bits": 32}}
FLOAT = {"copy": {"local": OWN}}
CASES = [
    ("done", program()),
    ("done", intrinsic("simd_add", VECTOR, VECTOR, VECTOR)),
    ("is not the name of a crate", program(crate="../c")),
    ("an index is out of range", program(struct(4, 99))),
    ("`S` holds itself", program(struct(4, OWN))),
    ("is nested too deeply", program(*(struct(4, OWN + 1 + i) for i in range(2100)), struct(4))),
    ("has a scalar outside its bytes", program(struct(0, scalars=TYPES[U32]["scalars"]))),
    ("is not one scalar of its size", program(TYPES[U32] | {"size": 32})),
    ("does not have the size of its elements", program(array(16, 2**62))),
    ("has a discriminant that is no integer", program(ENUM | {"discriminant_type": UNIT})),
    ("a type, local, field, variant or argument is missing", program(end=call({"function": 0}, 99))),
    ("a discriminant is read as", assign_float(kind="discriminant", place={"local": OWN + 1})),
    ("needs integers", assign_float(kind="binary", op="add_with_overflow", left=FLOAT, right=FLOAT)),
    ("a virtual call has no receiver", program(end=call({"virtual": 3}, UNIT))),
    ("a tail call passes more", program(end=call({"function": 0}, UNIT, U32, tail=True))),
    ("has a fallback itself", intrinsic("new", UNIT, fallback=1)),
    ("has no argument", intrinsic("saturating_add", U32)),
    ("a choice is between two types", intrinsic("select_unpredictable", U32, U32, U32, UNIT)),
    ("has the wrong number of arguments", intrinsic("copysignf128", F128, F128)),
    ("has no ordering", intrinsic("atomic_", UNIT)),
    ("has too few arguments", intrinsic("simd_add", VECTOR, VECTOR)),
    ("as a SIMD vector", intrinsic("simd_reduce_or", U32, OWN + 1, types=[array(0, 0), struct(0, OWN)])),
    ("more bits than any vector has lanes", intrinsic("simd_bitmask", OWN, VECTOR, types=[struct(2**40)])),
    ("names no function or static", assembly({"kind": "symbol", "allocation": 0})),
    (
        "no register of that width",
        assembly({"kind": "register", "bits": 0, "input": {"copy": {"local": U32}}}),
    ),
]


def main():
    stages = {}
    for i, (_, content) in enumerate(CASES):
        Path(f"{i}.json").write_text(json.dumps(content))
        stages[f"in{i}"] = {"use": "file", "with": {"kind": "mir", "path": f"{i}.json"}}
        stages[f"case{i}"] = {"use": "ir-pliron", "from": f"in{i}"}
    Path("cases.yaml").write_text(json.dumps({"version": 1, "stages": stages}))
    done = subprocess.run(["oxide-pipeline", "run", "cases.yaml", "--json"], capture_output=True, text=True)
    results = {stage["label"]: stage for stage in json.loads(done.stdout)["stages"]}
    wrong = 0
    for i, (expected, _) in enumerate(CASES):
        result = results[f"case{i}"]
        said = [result["status"], *(message["text"] for message in result["messages"])]
        if not any(expected in each for each in said):
            print(f"{i}.json: expected '{expected}' in {said}")
            wrong += 1
    sys.exit(wrong)


main()
