"""schema.py ROOT: holds the schema against `check`, and against the repository's configs."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

# Debian's packages work in any interpreter.
sys.path.append("/usr/lib/python3/dist-packages")

import jsonschema
import yaml

HEAD = "version: 1\n"
COMPILE = """stages:
  mir: { use: frontend-mir, with: { source: k.rs } }
  ir: { use: ir-pliron, from: mir }
"""
FILE = "  ptx: { use: file, with: { path: k.rs, kind: ptx } }\n"


def launch(options: str, rest: str = "") -> str:
    stage = f"  go: {{ use: runtime-launch, from: ptx, with: {{ kernel: k, {options} }} }}\n"
    return HEAD + rest + "stages:\n" + FILE + stage


def greet(stage: str, rest: str = "") -> str:
    return f"{HEAD}{rest}stages:\n  a: {stage}\n"


BASE = HEAD + "matrix: { n: [1, 2] }\n" + COMPILE + "  a: { use: greet, with: { who: '${n}' } }\n"

ACCEPTED = [
    greet("{ use: greet, with: { who: 12, timeout: .inf } }"),
    greet("{ use: greet, from: null, with: null }", "settings:\nmatrix:\nexclude:\nextends:\n"),
    greet("{ use: 'gr${x}', with: '${all}' }", "settings: { x: eet, all: { who: yes } }\n"),
    greet("{ use: greet }", "matrix: { a.who: [x, y, z], exclude: { a.who: z } }\n"),
    greet("{ use: greet }", "settings: { all: [x, y] }\nmatrix: { who: '${all}' }\n"),
    greet("{ use: tune }", "matrix: { level: [2, 0.5, off, C++, A.b] }\n"),
    # No stage inherits these, so they may hold anything.
    greet(
        "{ use: greet, with: { who: '${arch}${block}' } }", "settings: { arch: x }\nmatrix: { block: [y] }\n"
    ),
    launch("threads: 1, block: '${block.x}'", "settings: { block: { x: 1 } }\n"),
    launch("threads: 1", "settings: { block: { x: 1 } }\nmatrix: { case: [{ block: '${block.x}' }] }\n"),
    "version: '1'\nstages:\n  7: &a { use: greet, with: &w { who: x } }\n"
    "  b: { <<: *a }\n  c: { use: greet, with: { <<: [*w], timeout: 1 } }\n",
    HEAD + "settings: { arch: SM_90, release: 'No', panic: Trap }\n" + COMPILE,
    HEAD + "matrix: { arch: [null, compute_90, { arch: sm_80, release: off }] }\n" + COMPILE,
    launch("threads: '1024', block: [0x10, 1_6], shared_bytes: 1e3, warmup: 1.0e+1, precision: '1e-2'"),
    launch(
        "threads: ['${n * 2}', 2], args: { a: [1, 2], b: { zeros: '${n}' }, c: 1 }", "settings: { n: 1 }\n"
    ),
    HEAD + "extends: base.yaml\n",
    HEAD + "extends: [base.yaml]\nmatrix: { n: null }\n"
    "stages: { ir: null, mir: { with: { optix: on } }, a: { use: probe, with: { who: null } } }\n",
]

REJECTED = [
    COMPILE,
    HEAD,
    "version: 2\n" + COMPILE,
    HEAD + "setings: {}\n" + COMPILE,
    HEAD + "stages: { a.b: { use: greet } }\n",
    greet("{ use: gret }"),
    greet("{ use: tune, with: { level: a-b } }"),
    greet("{ with: { who: x } }"),
    greet("{ use: greet, form: b }"),
    greet("{ use: greet, with: { woh: x } }"),
    greet("{ use: greet, with: { who: [x] } }"),
    greet("{ use: greet, with: { arch: sm_90 } }"),
    greet("{ use: greet, with: [who] }"),
    greet("{ use: 'gr${x}', with: { woh: x } }", "settings: { x: eet }\n"),
    greet("{ use: greet }", "matrix: { who: x }\n"),
    HEAD + "settings: { arch: sm90 }\n" + COMPILE,
    HEAD + "settings: { release: ture }\n" + COMPILE,
    HEAD + "matrix: { arch: [sm_80, sm_91] }\n" + COMPILE,
    launch("threads: many"),
    launch("threads: 1, l2: clod"),
    launch("threads: 1, buffers: { a: { zeroes: 1 } }"),
    HEAD + "extends: base.yaml\nstages: { mir: { with: { relaese: true } } }\n",
    HEAD + "extends: base.yaml\nstages: { ir: { use: ir-pliron, with: { panic: abort } } }\n",
]


def read(text: str, typed: bool) -> Any:
    """YAML readers differ in what they take for a number or a merge key. These are the two extremes."""

    class Reader(yaml.SafeLoader):
        pass

    if not typed:
        Reader.yaml_implicit_resolvers = {}
        Reader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile("^(~|null|)$"), ["~", "n", ""])
    return json.loads(json.dumps(yaml.load(text, Reader)))


def checks(text: str) -> bool:
    Path("c.yaml").write_text(text)
    done = subprocess.run(["oxide-pipeline", "check", "c.yaml"], check=False)
    assert done.returncode in (0, 2)
    return done.returncode == 0


def main(root: Path) -> None:
    schema = json.loads(subprocess.check_output(["oxide-pipeline", "schema"]))
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    assert "Whom to greet\\n\\nDefault: world" in json.dumps(schema)

    Path("k.rs").touch()
    Path("base.yaml").write_text(BASE)
    for text in ACCEPTED + REJECTED:
        verdicts = [checks(text), *(validator.is_valid(read(text, typed)) for typed in (True, False))]
        assert verdicts == [text in ACCEPTED] * 3, f"{verdicts} of\n{text}"

    configs = [
        it
        for top in root.iterdir()
        if not top.name.startswith((".", "build", "target", "oxide-out"))
        for it in top.rglob("*.yaml")
    ]
    assert len(configs) > 30
    for path in configs:
        print(path, flush=True)
        config = read(path.read_text(), True)
        if any(path.is_relative_to(root / it) for it in ("examples/plugins", "sdk", "core/tests/sanitizers")):
            # These also use plugins that are built apart.
            for stage in config.get("stages", {}).values():
                if (
                    stage
                    and stage.get("use")
                    and not validator.is_valid({"version": 1, "stages": {"a": {"use": stage["use"]}}})
                ):
                    stage.update({"use": "${vendor}", "with": None})
        validator.validate(config)


main(Path(sys.argv[1]))
