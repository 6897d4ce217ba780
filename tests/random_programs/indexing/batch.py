"""A batch is many indexing programs in one module, compiled for each backend and kind of panic."""

import json
import lzma
import shutil
import subprocess
import sys
from pathlib import Path

from harness.job import BACKENDS, Job

from ..batch import first_error
from . import launch
from .oracle import ELEMENTS, Program

PANICS = ("trap", "report")


def compile_batch(
    programs: list[Program], folder: Path, pipeline: Path, panic: str, settings: list[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The PTX of each configuration that has some, and the errors of the others."""
    source = ELEMENTS
    for program in programs:
        path = folder / f"{program.name}.rs"
        path.write_text(program.text)
        source += f'#[path = "{path}"]\nmod {program.name};\n'
    job = Job("programs", source, {}, settings={"generate_line_info": False, "panic": panic}, is_large=True)
    config = job.write(folder / panic, "release")
    command: list[str | Path] = [
        pipeline,
        "run",
        config,
        "--out",
        folder / panic / "out",
        "--jobs",
        "1",
        "--json",
    ]
    run = subprocess.run(command + [f"--set={each}" for each in settings], capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(f"error: {config} did not run\n{run.stderr}")
    stages = {stage["label"]: stage for stage in json.loads(run.stdout)["stages"]}
    ptx, errors = {}, {}
    for backend in BACKENDS:
        if error := first_error(stages, backend):
            errors[f"{backend}, {panic}"] = error
        else:
            ptx[f"{backend}, {panic}"] = Path(stages[backend]["outputs"][0]["path"]).read_text()
    return ptx, errors


def add_to_pack(pack: Path, name: str, ptx: dict[str, str], cases: list[launch.Case]) -> None:
    pack.mkdir(parents=True, exist_ok=True)
    text = json.dumps(launch.FORMAT | {"ptx": ptx, "cases": cases})
    (pack / f"{name}.json.xz").write_bytes(lzma.compress(text.encode(), preset=3))
    shutil.copy(launch.__file__, pack / "run")
