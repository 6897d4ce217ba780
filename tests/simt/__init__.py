"""Tests of what only a GPU does. NAME.rs holds a topic's kernels, and NAME.py launches them."""

from pathlib import Path

from harness.job import Job

from . import atomics, floats, heap, indices, parameters, shared, stack, traps, warp

HERE = Path(__file__).resolve().parent
TOPICS = {
    "atomics": atomics.launches,
    "floats": floats.launches,
    "heap": heap.launches,
    "indices": indices.launches,
    "parameters": parameters.launches,
    "shared": shared.launches,
    "stack": stack.launches,
    "traps": traps.launches,
    "warp": warp.launches,
}


def names() -> list[str]:
    return list(TOPICS)


def source(topics: list[str]) -> str:
    """Some enums are only ever made by the host, which rustc takes for dead code."""
    return "".join(f'#[allow(dead_code)]\n#[path = "{HERE / topic}.rs"]\nmod {topic};\n' for topic in topics)


def jobs(groups: dict[str, list[str]]) -> list[Job]:
    found = [Job(name, source(topics), {t: TOPICS[t]() for t in topics}) for name, topics in groups.items()]
    if any("traps" in topics for topics in groups.values()):
        found.append(Job("must-trap", source(["traps"]), {}, traps.failures()))
    return found
