"""A batch is many programs in one module, with a kernel that gives each its share of the threads."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import language
import numpy as np
from harness.job import BACKENDS, Array, Job

from .generator import generate
from .launch import DESCRIPTION

HERE = Path(__file__).resolve().parent
INPUTS = language.inputs()[1::4]

HEAD = f"""#![allow(warnings, unconditional_panic)]
#[macro_use]
#[path = "{language.HERE}/support.rs"]
mod support;
#[path = "{HERE}/prelude.rs"]
mod prelude;
"""

# Inlined, the programs would make one function too large for the backends to be quick.
PROGRAM = """#[path = "{path}"]
mod seed_{seed};
#[inline(never)]
fn run_{seed}(x: u64) -> u64 {{ seed_{seed}::run(x) }}
"""

KERNEL = """
#[cuda_device::kernel]
fn programs(first: usize, inputs: &[u64], mut results: cuda_device::DisjointSlice<u64>) {
    if let Some((result, index)) = results.get_mut_indexed() {
        *result = run(first + index.get() / inputs.len(), inputs[index.get() % inputs.len()]);
    }
}
"""

MAIN = """
fn main() {{
    for row in 0..{count} {{
        {inputs}.into_iter().for_each(|x| println!("{{}}", run(row, x)));
    }}
}}
"""


def first_error(stages: dict[str, Any], backend: str) -> str:
    """What kept that backend from giving PTX, if anything. `stages` are a run's, by label."""
    for stage in (stages[label] for label in ("mir", "ir", "llvm", backend)):
        if stage["status"] != "done":
            return "\n".join([f"{stage['use']} failed", *(message["text"] for message in stage["messages"])])
    return ""


class Batch:
    def __init__(self, seeds: range, folder: Path) -> None:
        """Writes the programs into `folder`, which then holds all of the batch's files."""
        self.seeds, self.folder = seeds, folder
        folder.mkdir(parents=True, exist_ok=True)
        self.source = HEAD
        for seed in seeds:
            path = folder / f"seed_{seed}.rs"
            path.write_text(generate(seed))
            self.source += PROGRAM.format(path=path, seed=seed)
        arms = "".join(f"        {row} => run_{seed}(x),\n" for row, seed in enumerate(seeds))
        self.source += (
            f"fn run(row: usize, x: u64) -> u64 {{\n    match row {{\n{arms}        _ => 0,\n    }}\n}}\n"
        )

    def native_results(self, rustc: Path) -> Array:
        """Overflow checks are on, so a program that breaks the generator's rules stops here."""
        source, program = self.folder / "oracle.rs", self.folder / "oracle"
        source.write_text(self.source + MAIN.format(count=len(self.seeds), inputs=INPUTS.tolist()))
        flags = ["--edition=2024", "-Cpanic=abort", "-Ccodegen-units=1"]
        if subprocess.run([rustc, *flags, source, "-o", program]).returncode != 0:
            sys.exit("error: the generator wrote a program that does not build for the host")
        run = subprocess.run(program, stdout=subprocess.PIPE, text=True)
        results = np.array([int(line) for line in run.stdout.split()], np.uint64)
        if run.returncode != 0:
            sys.exit(
                f"error: on the host, the program of seed {self.seeds[len(results) // len(INPUTS)]} fails"
            )
        return results.reshape(len(self.seeds), len(INPUTS))

    def compile(self, pipeline: Path, mode: str, expected: Array) -> tuple[Path, dict[str, str]]:
        """Returns a folder for `launch`, and the error of each backend that it lacks."""
        # Line tables would be much of the unoptimized PTX, and change no instruction.
        job = Job("programs", self.source + KERNEL, {}, settings={"generate_line_info": False}, is_large=True)
        config, out = job.write(self.folder / mode, mode), self.folder / mode / "out"
        command: list[str | Path] = [pipeline, "run", config, "--out", out, "--jobs", "1", "--json"]
        run = subprocess.run(command, capture_output=True, text=True)
        if run.returncode not in (0, 1):
            sys.exit(f"error: {config} did not run\n{run.stderr}")
        stages = {stage["label"]: stage for stage in json.loads(run.stdout)["stages"]}

        ready, errors = self.folder / mode / "launch", {}
        shutil.rmtree(ready, ignore_errors=True)
        ready.mkdir()
        for backend in BACKENDS:
            if error := first_error(stages, backend):
                errors[backend] = error
                continue
            ptx = stages[backend]["outputs"][0]
            shutil.copy(ptx["path"], ready / f"{backend}.ptx")
            shutil.copy(ptx["manifest"], ready / f"{backend}.ptx.manifest.json")
        np.save(ready / "inputs.npy", INPUTS)
        np.save(ready / "expected.npy", expected)
        backends = [backend for backend in BACKENDS if backend not in errors]
        (ready / DESCRIPTION).write_text(
            json.dumps({"seeds": [*self.seeds], "mode": mode, "backends": backends})
        )
        return ready, errors
