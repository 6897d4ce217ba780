"""Runs a command. If that compiled a batch, makes seed 21 wrong from llc, and seed 22 trap from libNVVM."""

import re
import subprocess
import sys
from pathlib import Path


def edit(out: Path, backend: str, seed: int, old: str, new: str) -> None:
    """Replaces the first `old` in the definition of that seed's function."""
    for path in out.glob(f"{backend}/*.ptx"):
        start = rf"(\.func[^;{{]*run_{seed}[^;{{]*\{{.*?)"
        path.write_text(re.sub(start + old, rf"\1{new}", path.read_text(), count=1, flags=re.S))


command = sys.argv[1:]
status = subprocess.run(command).returncode
if "--json" in command:
    out = Path(command[command.index("--out") + 1])
    edit(out, "llc", 21, r"(st\.param\.b64\s+\[func_retval0\], (%\w+);)", r"not.b64 \3, \3; \2")
    edit(out, "nvvm", 22, r"\bret;", "trap;")
sys.exit(status)
