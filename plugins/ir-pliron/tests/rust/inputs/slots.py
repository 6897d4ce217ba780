"""Prints each kernel of a manifest on one line, with the size and alignment of its parameters' slots."""

import json
import sys
from pathlib import Path

for kernel in json.loads(Path(sys.argv[1]).read_text())["kernels"]:
    slots = [
        parameter["name"] + "=" + ",".join(f"{slot['size']}/{slot['align']}" for slot in parameter["slots"])
        for parameter in kernel["parameters"]
    ]
    print(kernel["name"], "dynamic" if kernel["dynamic_stack"] else "fixed", "stack:", *slots)
