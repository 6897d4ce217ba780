"""launch.py FOLDER CONTESTANT.. WITH [OPTION..]: runs a config that launches mock kernels and compares them.

A contestant is NAME=KERNEL[,KEY=VALUE..]. KERNEL is the mock behind its entry `add`; `broken` is a
stage that fails. The keys are `us`, `version`, `target`, and `manifest` (none, other or deep).
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def scalar(name: str) -> Json:
    if name in ("bool", "char"):
        kind, size = name, {"bool": 1, "char": 4}[name]
    else:
        kind, size = {"u": "uint", "i": "int", "f": "float"}[name[0]], int(name[1:]) // 8
    return {"name": name, "kind": kind, "size": size, "align": size}


def field(name: str, offset: int, type_: Json) -> Json:
    return {"name": name, "offset": offset, "type": type_}


def composite(name: str, kind: str, size: int, **rest: Any) -> Json:
    return {"name": name, "kind": kind, "size": size, "align": 4, **rest}


def slice_of(element: Json, writable: bool = False) -> Json:
    name = f"&{'mut ' if writable else ''}[{element['name']}]"
    return composite(name, "slice", 16, element=element, writable=writable)


def kernel(name: str, **parameters: Json) -> Json:
    def slots(type_: Json) -> list[Json]:
        parts = [(0, type_["size"])]
        if type_["kind"] == "slice":
            parts = [(0, 8), (8, 8)] + [(f["offset"], f["type"]["size"]) for f in type_.get("fields", [])]
        return [{"offset": offset, "size": size, "align": 1} for offset, size in parts]

    return {
        "name": name,
        "parameters": [{"name": n, "type": t, "slots": slots(t)} for n, t in parameters.items()],
    }


def kernels(variant: str) -> list[Json]:
    f32, u32, u8 = scalar("f32"), scalar("u32"), scalar("u8")
    range_ = composite(
        "Range", "struct", 12, fields=[field("seed", 8, u8), field("min", 0, f32), field("max", 4, f32)]
    )
    none = {"name": "None", "tag_offset": 0, "tag": [0, 0, 0, 0]}
    some = {"name": "Some", "tag_offset": 0, "tag": [1, 0, 0, 0], "fields": [field("0", 4, u32)]}
    option = composite("Option<u32>", "enum", 8, variants=[none, some])
    triple = composite("[f32; 3]", "array", 12, element=f32, count=3)
    point = composite("Point", "struct", 8, fields=[field("x", 4, f32), field("y", 0, f32)])
    rows = composite("Rows<f32>", "slice", 24, element=f32, fields=[field("width", 16, u32)])
    descriptor = composite("TmaDescriptor", "opaque", 128)
    scalars = {
        name: scalar(t)
        for name, t in zip("abcdef", ["i8", "u64", "i128", "f16", "char", "bool"], strict=True)
    }
    add = kernel(
        "add", a=slice_of(u32 if variant == "other" else f32), b=slice_of(f32), c=slice_of(f32, True)
    )
    kept = {
        "f16": scalar("f16"),
        "i64": scalar("i64"),
        "f32": f32,
        "triple": triple,
        "range": range_,
        "point": point,
    }
    return [
        add | {"dynamic_stack": variant == "deep"},
        kernel("sum", values=slice_of(u32), total=slice_of(u32, True)),
        kernel(
            "scatter",
            values=slice_of(u32),
            to=composite("*mut u32", "pointer", 8, element=u32, writable=True),
        ),
        kernel("count", start=u32),
        kernel("twice", data=slice_of(u32, True)),
        kernel("values", **scalars, range=range_, option=option),
        kernel("rows", data=rows),
        kernel("tile", map=composite("*const TmaDescriptor", "pointer", 8, element=descriptor)),
        *(kernel(f"keep_{name}", data=slice_of(element)) for name, element in kept.items()),
    ]


def statics(variant: str) -> list[Json]:
    u32 = scalar("u32")
    types = {
        "tally::COUNTER": scalar("f32") if variant == "other" else u32,
        "left::TABLE": composite("[u32; 3]", "array", 12, element=u32, count=3),
        "right::TABLE": u32,
    }
    return [{"name": name, "symbol": name.split("::")[1], "type": type_} for name, type_ in types.items()]


def write_contestant(folder: Path, name: str, mock: str, settings: dict[str, str]) -> Json:
    if mock == "broken":
        return {"use": "exec", "with": {"command": ["false"], "kind": "ptx"}}
    variant = settings.get("manifest", "")
    lines = [f".version {settings.get('version', '8.0')}", f".target {settings.get('target', 'sm_90')}"]
    for entry in (it["name"] for it in kernels(variant)):
        lines.append(
            f".entry {entry} {mock if entry == 'add' else entry.split('_')[0]} {settings.get('us', 200)}"
        )
    (folder / f"{name}.ptx").write_text("\n".join(lines))
    options = {"path": f"{name}.ptx", "kind": "ptx"}
    if variant != "none":
        manifest = {"format": "oxide-manifest", "version": 1, "arch": "sm_90", "kernels": kernels(variant)}
        if variant == "appended":
            buffers = [
                {"name": "wide", "element": scalar("u64"), "count": 3, "description": "a\nb"},
                {"name": "narrow", "element": scalar("u16"), "count": 1},
            ]
            add, *others = kernels(variant)
            manifest |= {"version": 2, "kernels": [add | {"appended_buffers": buffers}, *others]}
        manifest["globals"] = statics(variant)
        (folder / f"{name}.json").write_text(json.dumps(manifest))
        options["manifest"] = f"{name}.json"
    return {"use": "file", "with": options}


def main(folder: Path, arguments: list[str]) -> None:
    folder.mkdir(exist_ok=True)
    stages = {}
    while not arguments[0].startswith("{"):
        (name, mock), *settings = (part.split("=") for part in arguments.pop(0).split(","))
        stages[name] = write_contestant(folder, name, mock, dict(settings))
    lines = ["version: 1", "stages:", *(f"  {name}: {json.dumps(stage)}" for name, stage in stages.items())]
    lines += [
        "  launch:",
        "    use: runtime-launch",
        f"    from: [{', '.join(stages)}]",
        f"    with: {arguments[0]}",
    ]
    lines += ["  report: { use: compare, from: launch }", ""]
    (folder / "config.yaml").write_text("\n".join(lines))
    os.chdir(folder)
    os.execvp("oxide-pipeline", ["oxide-pipeline", "run", "config.yaml", "--out", "out", *arguments[1:]])


main(Path(sys.argv[1]), sys.argv[2:])
