#!/usr/bin/env python3
"""Does what a page tells its reader to, in one shell in FOLDER, and compares the output that it shows."""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from page import Block, Page, PageError, commands, holds, read


def run(page: Page, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        logs = Path(name)
        steps = (_step(block, folder, logs / str(index)) for index, block in enumerate(page.blocks))
        (logs / "script").write_text("set -e -o pipefail\n" + "".join(steps))
        subprocess.run(["bash", logs / "script"], cwd=folder, stdin=subprocess.DEVNULL)
        output = None
        for index, block in enumerate(page.blocks):
            log = logs / str(index)
            if block.runs or "file" in block.markers:
                output = log.read_text(errors="replace")
                print(f"# line {block.line}\n{block.text if block.runs else ''}{output}", flush=True)
                if not log.with_suffix(".done").exists():
                    raise PageError(page.path, block.line, "this block failed")
            elif "not run" in block.markers:
                output = None
                print(f"# line {block.line} is not run: {block.markers['not run']}\n", flush=True)
            elif "output" in block.markers:
                if output is None:
                    raise PageError(page.path, block.line, "this output follows no block that runs")
                if not holds(output, block.text):
                    raise PageError(page.path, block.line, f"the output does not have:\n{block.text}")


def _step(block: Block, folder: Path, log: Path) -> str:
    if "file" in block.markers:
        log.with_suffix(".file").write_text(block.text)
        script = _write(log.with_suffix(".file"), block.markers["file"], folder)
    elif block.runs:
        script = _checked(block)
    else:
        return ""
    return f"{{\n{script}}} >{_quote(log)} 2>&1\n: >{_quote(log.with_suffix('.done'))}\n"


def _write(content: Path, name: str, folder: Path) -> str:
    # The folder has links into the repository.
    return f"""\
[[ $(realpath -m {_quote(name)}) == {_quote(folder.resolve())}/* ]] || {{ echo outside the folder; exit 1; }}
install -D -m 644 {_quote(content)} {_quote(name)}
"""


def _checked(block: Block) -> str:
    """Checks each command's status itself, since `set -e` lets `false && true` pass."""
    listed = list(commands(block.text))
    script = ""
    for number, command in enumerate(listed, 1):
        wanted = int(block.markers.get("exit", 0)) if number == len(listed) else 0
        script += f"set {'+e' if wanted else '-e'}\n{command}"
        script += (
            f'_status=$?; [ $_status = {wanted} ] || {{ echo "exit $_status, not {wanted}"; exit 1; }}\n'
        )
    return script + "set -e\n"


def _quote(path: Path | str) -> str:
    return shlex.quote(str(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    try:
        run(read(arguments.page), arguments.folder)
    except PageError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
