#!/usr/bin/env python3
"""Checks what needs no page to be run: links, excerpts, and the commands and flags that are only shown."""

import argparse
import functools
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from page import ROOT, Page, PageError, commands, holds, pages, read

Fault = tuple[int, str]

# The programs that have subcommands, and how to start each.
_PROGRAMS = {"oxide-pipeline": "oxide-pipeline", "cargo-oxide": "cargo-oxide", "dev": str(ROOT / "dev")}

_read = functools.cache(read)


def _links(page: Page) -> Iterator[Fault]:
    for line, link in page.links:
        url = urlsplit(link)
        if url.scheme:
            continue
        target = (page.path.parent / unquote(url.path)).resolve() if url.path else page.path
        if not target.exists():
            yield line, f"{link}: no such file"
        elif url.fragment and target.suffix == ".md" and unquote(url.fragment) not in _read(target).anchors:
            yield line, f"{link}: no such heading"


def _index(page: Page) -> Iterator[Fault]:
    if page.path == ROOT / "docs/README.md":
        listed = {page.path, ROOT / "README.md", *(page.path.parent / link for _, link in page.links)}
        yield from ((1, f"no link to {other.relative_to(ROOT)}") for other in pages() if other not in listed)


def _excerpts(page: Page) -> Iterator[Fault]:
    for block in page.blocks:
        name = block.markers.get("excerpt")
        if name and not ((ROOT / name).is_file() and holds((ROOT / name).read_text(), block.text)):
            yield block.line, f"this is not in {name}"


def _runner(page: Page) -> Iterator[Fault]:
    if page.run_by:
        test = ROOT / page.run_by
        if not (test.is_file() and page.path.name in test.read_text()):
            yield 1, f"{page.run_by} does not run this page"


def _shown_commands(page: Page) -> Iterator[Fault]:
    skipped = [block for block in page.blocks if block.is_shell and "not run" in block.markers]
    shown = [(block.line, command) for block in skipped for command in commands(block.text)]
    shown += [(line, span) for line, span in page.code_spans if " " in span]
    for line, command in shown:
        for words in _simple_commands(command):
            yield from ((line, fault) for fault in _check_command(words))


def _simple_commands(command: str) -> Iterator[list[str]]:
    lexer = shlex.shlex(command.replace("\\\n", " "), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        tokens = [*lexer, ";"]
    except ValueError:  # a code span need not be a command
        return
    words: list[str] = []
    for token in tokens:
        if token in ("&&", "||", "|", ";"):
            if words:
                yield words
            words = []
        elif words or not re.match(r"\w+=|sudo$", token):
            words.append(token)


def _check_command(words: list[str]) -> Iterator[str]:
    if words[:2] == ["cargo", "oxide"]:
        words = ["cargo-oxide", *words[2:]]
    name = Path(words[0]).name
    if (ROOT / words[0]).parts[len(ROOT.parts) :][:1] in [
        ("tests",),
        ("bench",),
        ("examples",),
        ("plugins",),
    ]:
        if not (ROOT / words[0]).exists():
            yield f"{words[0]}: no such file"
    elif name in _PROGRAMS and len(words) > 1 and re.fullmatch("[a-z][a-z-]*", words[1]):
        command, *rest = words[1:]
        if not re.search(rf"^  {command}\b(?!-)", _help(name), re.MULTILINE):
            yield f"{name} has no command '{command}'"
        elif name != "dev":
            known = _help(name, command) + (_cargo_help(command) if name == "cargo-oxide" else "")
            for word in rest[: rest.index("--")] if "--" in rest else rest:
                flag = re.match(r"--?[a-z][a-z-]*", word)
                if flag and not re.search(rf"(?<![\w-]){flag[0]}(?![\w-])", known):
                    yield f"{name} {command} has no flag '{flag[0]}'"
        elif command == "run" and rest:
            yield from _check_command(["oxide-pipeline", *rest])


@functools.cache
def _help(name: str, *command: str) -> str:
    return subprocess.run([_PROGRAMS[name], *command, "--help"], capture_output=True, text=True).stdout


@functools.cache
def _cargo_help(command: str) -> str:
    """cargo oxide hands cargo the flags that it does not know."""
    theirs = command if command in ("run", "test", "bench") else "build"
    return subprocess.run(["cargo", theirs, "--help"], capture_output=True, text=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="*", help="default: README.md and docs/")
    errors = []
    for path in parser.parse_args().pages or pages():
        try:
            page = _read(path.resolve())
            faults = [
                fault
                for check in (_links, _index, _excerpts, _runner, _shown_commands)
                for fault in check(page)
            ]
            errors += [PageError(path, *fault) for fault in sorted(faults)]
        except PageError as error:
            errors.append(error)
    if errors:
        sys.exit("\n".join(map(str, errors)))


if __name__ == "__main__":
    main()
