"""seeds.py FOLDER BUILD: writes the first inputs of the config fuzzer: our configs, and the tests'."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

# What the configs have little of: other files, --set, anchors, and what `pack` writes.
LAYERED = """\
#set n=4
#set b.command=[x, "${case.name}"]
version: 1
extends: [base.yaml]
settings: { case: [small], unused: null }
exclude: [{ n: 2, case: big }]
stages:
  a: { with: { timeout: 1e3 } }
  c: null
#--- base.yaml
version: 1
settings: { unused: 1_000 }
matrix:
  n: [2, 4]
  case: [{ name: small, size: "${n * (n + 1) % 7}" }, { name: big, size: 0x10 }]
stages:
  a: &a { use: exec, with: { kind: text, command: [echo, "${size}", "$${kept}"] } }
  b: { <<: *a, from: a }
  c: { use: file, with: { path: base.yaml, kind: text } }
"""
PACKED = """\
version: 1
pack: { format: oxide-pack, version: 1, history: history.json, axes: [n], variants: [[1], [2]] }
stages:
  a:
    cases:
      - { use: exec, with: { kind: text, command: [x] }, variants: [0], axes: [n] }
      - { use: exec, with: { kind: text, command: [y] }, variants: [1], origin: { stage: a, output: out } }
  b: { use: exec, from: [a], from_axes: [[n]], with: { kind: text, command: [z] } }
"""


def main() -> None:
    listed = subprocess.check_output(["git", "ls-files", "-z", "*.yaml", "*.test"], cwd=ROOT, text=True)
    seeds = [LAYERED, PACKED]
    for path in map(Path, filter(None, listed.split("\0"))):
        text = (ROOT / path).read_text(errors="replace")
        # A lit test holds its configs as parts for split-file.
        parts = re.findall(r"^#--- .*\.yaml\n((?:(?!#--- ).*\n)*)", text, re.M)
        for config in [text] if path.suffix == ".yaml" else parts:
            seeds.append(f"#in {path.parent}\n" + re.sub(r"(^| +)# .*", "", config, flags=re.M))
    for number, seed in enumerate(seeds):
        Path(sys.argv[1], f"{number}.yaml").write_text(seed)


if __name__ == "__main__":
    main()
