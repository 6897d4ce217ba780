"""Tests of what only a GPU does. NAME.rs holds a topic's kernels, and NAME.py launches them."""

import re
from pathlib import Path

from harness.job import Job

from . import assembly, atomics, floats, heap, indices, nvptx, parameters, rings, shared, stack, traps, warp

HERE = Path(__file__).resolve().parent
TOPICS = {
    "assembly": assembly.launches,
    "atomics": atomics.launches,
    "floats": floats.launches,
    "heap": heap.launches,
    "indices": indices.launches,
    "nvptx": nvptx.launches,
    "parameters": parameters.launches,
    "rings": rings.launches,
    "shared": shared.launches,
    "stack": stack.launches,
    "traps": traps.launches,
    "warp": warp.launches,
}
REPORTING = ("heap", "shared", "stack")


def names() -> list[str]:
    return list(TOPICS)


def source(topics: list[str]) -> str:
    """Some enums are only ever made by the host, which rustc takes for dead code."""
    texts = [(HERE / f"{topic}.rs").read_text() for topic in topics]
    gates = sorted({gate for text in texts for gate in re.findall(r"^#!\[feature.*\n", text, re.M)})
    modules = [f'#[allow(dead_code)]\n#[path = "{HERE / topic}.rs"]\nmod {topic};\n' for topic in topics]
    return "".join(gates + modules)


def jobs(groups: dict[str, list[str]]) -> list[Job]:
    """ptxas compiles the code of a panic's report once for each kernel, so only a few topics keep it."""
    found = []
    for name, topics in groups.items():
        reporting = [topic for topic in topics if topic in REPORTING]
        trapping = [topic for topic in topics if topic not in REPORTING]
        for suffix, own, settings in (("", trapping, {"panic": "trap"}), ("-reporting", reporting, {})):
            if own:
                found.append(
                    Job(name + suffix, source(own), {t: TOPICS[t]() for t in own}, settings=settings)
                )
    if any("traps" in topics for topics in groups.values()):
        found.append(Job("must-trap", source(["traps"]), {}, traps.failures()))
    if any("nvptx" in topics for topics in groups.values()):
        found.append(Job("nvptx-failures", source(["nvptx"]), {}, nvptx.failures()))
    return found
