"""Reads a Markdown page: its code blocks with their markers, its links and its headings' anchors.

docs/writing-docs.md describes the markers.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# Debian's python3-markdown-it is pure Python, so any interpreter can use it.
sys.path.append("/usr/lib/python3/dist-packages")

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]

_SHELLS = ("sh", "bash", "shell", "console")
_MARKER = re.compile(r"(file|exit|excerpt|not run): *(\S.*)|(output)", re.DOTALL)


class PageError(Exception):
    def __init__(self, page: Path, line: int, text: str) -> None:
        super().__init__(f"{page}:{line}: {text}")


@dataclass
class Block:
    line: int
    text: str
    is_shell: bool
    markers: dict[str, str]

    @property
    def runs(self) -> bool:
        return self.is_shell and not {"not run", "file", "excerpt"} & self.markers.keys()


@dataclass
class Page:
    path: Path
    blocks: list[Block] = field(default_factory=list)
    links: list[tuple[int, str]] = field(default_factory=list)
    code_spans: list[tuple[int, str]] = field(default_factory=list)
    anchors: set[str] = field(default_factory=set)
    run_by: str | None = None


def pages() -> list[Path]:
    return [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def read(path: Path) -> Page:
    page = Page(path)
    tokens = MarkdownIt("commonmark").enable("table").parse(path.read_text())
    markers: dict[str, str] = {}
    headings: Counter[str] = Counter()
    line = 1
    for before, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        if token.type == "fence":
            page.blocks.append(Block(line, token.content, token.info.strip() in _SHELLS, markers))
            markers = {}
        elif token.type == "html_block":
            _read_comments(page, line, token.content, markers)
        elif markers:
            break
        elif token.type == "inline":
            _read_inline(page, line, token)
            if before and before.type == "heading_open":
                anchor = _anchor(token)
                page.anchors.add(f"{anchor}-{headings[anchor]}" if headings[anchor] else anchor)
                headings[anchor] += 1
    if markers:
        raise PageError(path, line, f"a code block must follow the marker '{next(iter(markers))}'")
    return page


def commands(script: str) -> Iterator[str]:
    """Splits a script where bash finds a command complete."""
    command = ""
    for line in script.splitlines(keepends=True):
        command += line
        if line.endswith("\\\n"):
            continue
        # An unfinished here-document is only a warning.
        if not subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True).stderr:
            if command.strip() and not command.lstrip().startswith("#"):
                yield command
            command = ""
    if command:
        yield command


def holds(text: str, shown: str) -> bool:
    """Whether `shown` is some whole lines of `text`, where `...` stands for what is left out."""
    pattern = "^"
    for line in _lines(shown):
        parts = map(re.escape, line.split("..."))
        pattern += r"(?:.*\n)*?" if line == "..." else ".*".join(parts) + r"\n"
    return re.search(pattern, "".join(f"{line}\n" for line in _lines(text)), re.MULTILINE) is not None


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _read_comments(page: Page, line: int, html: str, markers: dict[str, str]) -> None:
    for comment in map(str.strip, re.findall(r"<!--(.*?)-->", html, re.DOTALL)):
        if hidden := re.fullmatch(r"hidden\s(.*)", comment, re.DOTALL):
            page.blocks.append(Block(line, hidden[1] + "\n", True, {}))
        elif comment.startswith("page run by:"):
            page.run_by = comment.removeprefix("page run by:").strip()
        elif marker := _MARKER.fullmatch(comment):
            markers[marker[1] or marker[3]] = marker[2] or ""
        elif "generated" not in comment.lower():
            raise PageError(page.path, line, f"'{comment}' is not a marker; see docs/writing-docs.md")


def _read_inline(page: Page, line: int, inline: Token) -> None:
    for token in inline.children or []:
        if token.type in ("link_open", "image"):
            page.links.append((line, str(token.attrGet("href") or token.attrGet("src") or "")))
        elif token.type == "code_inline":
            page.code_spans.append((line, token.content))
        elif token.type == "softbreak":
            line += 1


def _anchor(heading: Token) -> str:
    """As GitHub and GitLab make it."""
    text = "".join(token.content for token in heading.children or [] if token.type in ("text", "code_inline"))
    return re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
