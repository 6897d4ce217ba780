"""A job is one kernel file or crate with its launches. It is written out as a config for each mode."""

import json
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness.check import MUST_FAIL, MUST_PRINT, NEEDS_GPU

Array = NDArray[Any]
Options = dict[str, Any]

BACKENDS = ("llc", "nvvm")
MODES = ("release", "debug")


class Buffer:
    """A buffer argument, with runtime-launch's keys. `file` and `expect` are given as arrays."""

    def __init__(self, **keys: Any) -> None:
        self.keys = keys


def tensor_map(buffer: Buffer, **keys: Any) -> Options:
    """The argument for a `*const TmaDescriptor`."""
    return {"tensor_map": {"buffer": buffer, **keys}}


class Launch:
    """`threads` is a count or a shape; `args` go by parameter name. Launches may share a `Buffer`."""

    def __init__(self, kernel: str, threads: Any, block: Any, /, label: str = "", **args: Any) -> None:
        self.options = {"kernel": kernel, "threads": threads, "block": block}
        self.label = label or kernel
        self.args = args

    def using(self, **options: Any) -> "Launch":
        """Adds keys of runtime-launch's `launches`, such as `shared_bytes`."""
        self.options |= options
        return self


@dataclass
class Failure:
    """A launch that must fail on each backend. `pattern` is for report.json, read by Python or `grep -E`."""

    launch: Launch
    pattern: str
    modes: tuple[str, ...] = MODES


def literal(text: str) -> str:
    """The pattern for this text inside a JSON string."""
    return re.sub(r"[.()*+?\[{|^$\\]", r"\\\g<0>", json.dumps(text, ensure_ascii=False)[1:-1])


@dataclass
class Crate:
    folder: Path
    build_args: list[str]


@dataclass
class Job:
    name: str
    # The text of a lone file, or a crate.
    source: str | Crate
    # Each list is one runtime-launch stage.
    stages: dict[str, list[Launch]]
    failures: list[Failure] = field(default_factory=list)
    settings: Options = field(default_factory=dict)
    # ptxas takes most of the time of a large module, and no launch needs its cubin. `compile` still runs it.
    is_large: bool = False
    # Further options of each runtime-launch stage.
    launch_options: Options = field(default_factory=dict)
    # The emulator lacks its instructions.
    needs_gpu: bool = False
    # For a stage, the lines that each backend's kernels must print, in any order.
    printed: dict[str, list[str]] = field(default_factory=dict)

    def write(self, folder: Path, mode: str, launches: bool = True) -> Path:
        """Writes the source, the data and the config into `folder`, and returns the config's path."""
        folder.mkdir(parents=True, exist_ok=True)
        stages = _compile_stages(self._write_source(folder), assemble=not (launches and self.is_large))
        failures = [failure for failure in self.failures if launches and mode in failure.modes]
        if launches:
            stages |= self._launch_stages(folder, failures)
        (folder / MUST_FAIL).write_text(
            "".join(f"{each.launch.label}-{b}-report {each.pattern}\n" for each in failures for b in BACKENDS)
        )
        self._write_printed(folder / MUST_PRINT, list(stages))
        if self.needs_gpu and launches:
            (folder / NEEDS_GPU).touch()
        settings = {"arch": "sm_90", "release": mode == "release", "fma_contraction": False} | self.settings
        config = folder / "config.yaml"
        config.write_text(json.dumps({"version": 1, "settings": settings, "stages": stages}, indent=1) + "\n")
        return config

    def _write_source(self, folder: Path) -> Options:
        if isinstance(self.source, Crate):
            return {"source": str(self.source.folder), "build_args": self.source.build_args}
        (folder / "kernels.rs").write_text(self.source)
        return {"source": "kernels.rs"}

    def _write_printed(self, folder: Path, stages: list[str]) -> None:
        assert self.printed.keys() <= self.stages.keys(), "only a stage of launches prints"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for stage in self.printed.keys() & stages:
            (folder / stage).mkdir()
            for backend in BACKENDS:
                (folder / stage / f"{backend}.txt").write_text("".join(f"{x}\n" for x in self.printed[stage]))

    def _launch_stages(self, folder: Path, failures: list[Failure]) -> Options:
        stages = {
            name: _launch_stage(launches, list(BACKENDS), folder, self.launch_options)
            for name, launches in self.stages.items()
        }
        if stages:
            stages["report"] = {"use": "compare", "from": list(self.stages)}
        for launch in (failure.launch for failure in failures):
            for backend in BACKENDS:
                name = f"{launch.label}-{backend}"
                stages[name] = _launch_stage([launch], [backend], folder, self.launch_options)
                stages[f"{name}-report"] = {"use": "compare", "from": name}
        return stages


def _compile_stages(frontend: Options, assemble: bool) -> Options:
    stages: Options = {
        "mir": {"use": "frontend-mir", "with": frontend},
        "ir": {"use": "ir-pliron", "from": "mir"},
        "llvm": {"use": "llvm-emit", "from": "ir"},
    }
    for backend in BACKENDS:
        stages[backend] = {"use": f"ptx-{backend}", "from": "llvm"}
        if assemble:
            stages[f"{backend}-cubin"] = {"use": "ptx-assemble", "from": backend, "with": {"sass": False}}
    return stages


def _launch_stage(launches: list[Launch], backends: list[str], folder: Path, more: Options) -> Options:
    """Names each buffer after its first launch, so that a report says which test went wrong."""
    names: dict[Buffer, str] = {}

    def argument(value: Any, name: str) -> Any:
        if isinstance(value, dict) and "tensor_map" in value:
            keys = value["tensor_map"]
            return {"tensor_map": keys | {"buffer": argument(keys["buffer"], name)}}
        if not isinstance(value, Buffer):
            return value
        name = names.setdefault(value, name)
        return {"buffer": name, "fields": value.keys["fields"]} if "fields" in value.keys else name

    steps = [
        launch.options
        | {"args": {key: argument(v, f"{launch.label}_{key}") for key, v in launch.args.items()}}
        for launch in launches
    ]
    buffers = {name: _store(buffer, name, folder) for buffer, name in names.items()}
    assert len(buffers) == len(names), "two launches need different labels"
    options = {"samples": 0, "buffers": buffers, "launches": steps} | more
    return {"use": "runtime-launch", "from": backends, "with": options}


def _store(buffer: Buffer, name: str, folder: Path) -> Options:
    keys = {key: value for key, value in buffer.keys.items() if key != "fields"}
    for key, value in keys.items():
        if isinstance(value, np.ndarray):
            keys[key] = f"{name}-{key}.npy"
            np.save(folder / keys[key], value)
    return keys
