"""A sweep of mock kernels in the current folder, and ways to run it.

Each row has the contestants `base`, which all share, and `own`, from ROW.ptx. While a file ROW.hold exists,
that row is not compiled.
"""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROWS = ["a", "b", "c", "d", "e"]

CONFIG = """\
version: 1
matrix:
  row: [a, b, c, d, e]
stages:
  base: { use: file, with: { path: base.ptx, kind: ptx, manifest: manifest.json } }
  own:
    use: exec
    with:
      kind: ptx
      command: [sh, -c, "cd {config_dir}; while test -e ${row}.hold; do sleep 1; done; cat ${row}.ptx"]
  launch:
    use: runtime-launch
    from: [base, own]
    with:
      kernel: add
      threads: 3
      samples: 8
      args: { a: { file: a.npy }, b: [1, 1, 1], c: { expect: [1, 1, 1] } }
  report: { use: compare, from: launch }
"""


def write_kernel(name: str, microseconds: float = 100, mock: str = "add") -> None:
    Path(f"{name}.ptx").write_text(f".version 8.0\n.target sm_90\n.entry add {mock} {microseconds}\n")


def write_zeros(comment: str = "") -> None:
    """a.npy. A comment changes its bytes, and not its numbers."""
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': (3,), {comment}}}".ljust(117) + "\n"
    Path("a.npy").write_bytes(b"\x93NUMPY\x01\x00\x76\x00" + header.encode() + bytes(12))


def set_up() -> None:
    os.environ["TMPDIR"] = os.getcwd()  # The mock is no GPU that other tests must wait for.
    f32 = {"name": "f32", "kind": "float", "size": 4, "align": 4}
    parameters = [
        {
            "name": name,
            "type": {"name": "&[f32]", "kind": "slice", "size": 16, "align": 8}
            | {"element": f32, "writable": name == "c"},
            "slots": [{"offset": offset, "size": 8, "align": 8} for offset in (0, 8)],
        }
        for name in "abc"
    ]
    kernels = [{"name": "add", "parameters": parameters}]
    write("manifest.json", {"format": "oxide-manifest", "version": 1, "arch": "sm_90", "kernels": kernels})
    Path("sweep.yaml").write_text(CONFIG)
    write_zeros()
    write_kernel("base")
    for number, row in enumerate(ROWS, 1):
        write_kernel(row, 100 + 10 * number)


def oxide(words: str, status: int = 0, says: str = "", program: str = "oxide-pipeline") -> Any:
    done = subprocess.run([program, *words.split()], capture_output=True, text=True, check=False)
    output = f"{words}: {done.returncode}\n{done.stderr}{done.stdout}"
    assert done.returncode == status, output
    assert says in done.stderr + done.stdout, output
    return done


def read(path: str | Path) -> Any:
    return json.loads(Path(path).read_text())


def write(path: str, document: Any) -> None:
    Path(path).write_text(json.dumps(document))


def rows(folder: str) -> list[str]:
    return [row["variant"]["row"] for row in read(f"{folder}/report.json")["rows"]]
