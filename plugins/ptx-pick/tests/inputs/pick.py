"""pick.py FOLDER MODULE.ll RECORD [FLAG..]: runs ptx-pick after ptx-llc, into FOLDER/out.

RECORD is a file in FOLDER, or `KERNEL=BACKEND`.
"""

import json
import os
import re
import sys
from pathlib import Path

folder, module, record, *flags = sys.argv[1:]
os.chdir(folder)
if "=" in record:
    kernel, backend = record.split("=")
    kernels = {kernel: [{"ranking": [{"backend": backend, "arch": "sm_90"}]}]}
    record = "record.json"
    Path(record).write_text(json.dumps({"format": "oxide-winners", "version": 1, "kernels": kernels}))

word = {"name": "u32", "kind": "uint", "size": 4, "align": 4}
pointer = {"name": "*mut u32", "kind": "pointer", "size": 8, "align": 8, "writable": True, "element": word}
out = {"name": "out", "type": pointer, "slots": [{"offset": 0, "size": 8, "align": 8}]}
names = re.findall(r"ptx_kernel void @(\w+)", Path(module).read_text())
manifest = {"format": "oxide-manifest", "version": 1, "arch": "sm_90"}
described = [{"name": name, "parameters": [out]} for name in names]
Path(module + ".manifest.json").write_text(json.dumps(manifest | {"kernels": described}))

stages = {
    "llvm": {"use": "file", "with": {"path": module, "kind": "llvm-ir"}},
    "llc": {"use": "ptx-llc", "from": "llvm"},
    "pick": {"use": "ptx-pick", "from": "llc", "with": {"winners": record}},
}
Path("pick.yaml").write_text(json.dumps({"version": 1, "stages": stages}, indent=1))
os.execvp("oxide-pipeline", ["oxide-pipeline", "run", "pick.yaml", "--out", "out", *flags])
