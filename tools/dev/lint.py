"""The formatters and linters, and which files each one reads."""

from collections.abc import Callable, Sequence
from pathlib import Path

from . import build, tidy
from .process import Command, DevError, attempt, output, say
from .toolchain import Toolchain

SOURCES = (".c", ".cc", ".cpp")
HEADERS = (".h", ".hpp")
CUDA = (".cu", ".cuh")
SCRIPTS = (".js", ".ts")
EXPORTER = "plugins/frontend-mir/exporter"


def project_files(root: Path, chosen: Sequence[Path] = ()) -> list[Path]:
    """What git tracks or would track; with `chosen`, only those files and what is in those folders."""
    listed = output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=root)
    files = sorted({root / name for name in listed.split("\0") if (root / name).is_file()})
    for path in chosen:
        if not any(file.is_relative_to(path) for file in files):
            raise DevError(f"{path} is not a file or folder of this project")
    return [file for file in files if not chosen or any(map(file.is_relative_to, chosen))]


def _is_shell_script(path: Path) -> bool:
    with path.open("rb") as file:
        first = file.readline(100).rstrip()
    return path.suffix == ".sh" or (first.startswith(b"#!") and first.endswith((b"/sh", b"bash")))


class Linter:
    def __init__(self, root: Path, tools: Toolchain, chosen: Sequence[Path]) -> None:
        self._root = root
        self._tools = tools
        self._chosen = chosen
        self._files = project_files(root, chosen)

    def _ending(self, *endings: str) -> list[Path]:
        return [file for file in self._files if file.name.endswith(endings)]

    def _python_files(self) -> list[Path]:
        return self._ending(".py", "lit.cfg", "lit.local.cfg")

    def _passes(self, command: Command) -> bool:
        return attempt(command, cwd=self._root, env=self._tools.rust.environment()).returncode == 0

    def _passes_on(self, command: Command, files: Sequence[Path]) -> bool:
        return not files or self._passes([*command, *files])

    def _clang_format(self, *flags: str) -> bool:
        files = self._ending(*SOURCES, *HEADERS, *CUDA, *SCRIPTS)
        return self._passes_on([self._tools.llvm_tool("clang-format"), *flags], files)

    def _rustfmt(self, *flags: str) -> bool:
        # Given files rather than a crate, rustfmt would assume the 2015 edition.
        rustfmt = self._tools.rust.root / "bin/rustfmt"
        return self._passes_on([rustfmt, "--edition", "2024", *flags], self._ending(".rs"))

    def _ruff(self, *arguments: str) -> bool:
        return self._passes_on([self._tools.python, "-m", "ruff", *arguments], self._python_files())

    def _mypy(self) -> bool:
        """One run for each folder, since scripts in different folders may share a name."""
        folders: dict[Path, list[Path]] = {}
        for file in self._ending(".py"):
            if "tests" not in file.relative_to(self._root).parts and not file.name.startswith("lit."):
                folders.setdefault(file.parent, []).append(file)
        command: Command = [self._tools.python, "-m", "mypy", "--no-error-summary"]
        verdicts = [self._passes_on(command, files) for files in folders.values()]
        return all(verdicts)

    def _tsc(self) -> bool:
        """One run for each tsconfig.json with a chosen script below it."""
        projects = {
            folder
            for file in self._ending(*SCRIPTS)
            for folder in file.relative_to(self._root).parents
            if (self._root / folder / "tsconfig.json").exists()
        }
        verdicts = [self._passes(["tsc", "--project", folder]) for folder in sorted(projects)]
        return all(verdicts)

    def _rust_changes(self) -> list[Path]:
        return self._ending(".rs", "Cargo.toml")

    def _clippy_workspace(self, folder: Path) -> bool:
        if all(file.is_relative_to(self._root / EXPORTER) for file in self._rust_changes()):
            return True
        command: Command = [self._tools.rust.root / "bin/cargo", "clippy", "--workspace", "--all-targets"]
        return self._passes([*command, "--locked", "--target-dir", folder / "clippy", "--", "-D", "warnings"])

    def _clippy_exporter(self, folder: Path) -> bool:
        if any(file.is_relative_to(self._root / EXPORTER) for file in self._rust_changes()):
            build.ninja(folder, ["clippy-exporter"])
        return True

    def _clang_tidy(self, folder: Path) -> bool:
        sources, headers = self._ending(*SOURCES), self._ending(*HEADERS)
        if not sources and not headers:
            return True
        # A chosen header is checked through the files that include it.
        through_includers = bool(self._chosen and headers)
        candidates = project_files(self._root) if through_includers else sources
        units = tidy.read_units(folder, candidates)
        for file in sorted(set(sources) - {unit.file for unit in units}):
            say(f"clang-tidy skips {file.relative_to(self._root)}: {folder} does not compile it")
        checker = tidy.Tidy(self._tools.llvm_tool("clang-tidy"), self._root, self._tools.cache / "clang-tidy")
        return checker.check_all(units, sources + headers if through_includers else ())

    def needs_build(self) -> bool:
        """clang-tidy reads generated and precompiled headers, and the exporter is linted through CMake."""
        return bool(self._ending(*SOURCES, *HEADERS) or self._rust_changes())

    def lint(self, folder: Path) -> int:
        return _run_all(
            {
                "clang-format": lambda: self._clang_format("--dry-run", "--Werror"),
                "rustfmt": lambda: self._rustfmt("--check"),
                "ruff format": lambda: self._ruff("format", "--diff", "--quiet"),
                "ruff check": lambda: self._ruff("check", "--quiet"),
                "mypy": self._mypy,
                "tsc": self._tsc,
                "shellcheck": lambda: self._passes_on(
                    ["shellcheck"], [*filter(_is_shell_script, self._files)]
                ),
                "clippy": lambda: self._clippy_workspace(folder),
                "clippy on the exporter": lambda: self._clippy_exporter(folder),
                "clang-tidy": lambda: self._clang_tidy(folder),
            }
        )

    def format(self) -> int:
        return _run_all(
            {
                "clang-format": lambda: self._clang_format("-i"),
                "rustfmt": self._rustfmt,
                "ruff imports": lambda: self._ruff("check", "--select", "I", "--fix", "--quiet"),
                "ruff format": lambda: self._ruff("format", "--quiet"),
            }
        )


def _run_all(checks: dict[str, Callable[[], bool]]) -> int:
    """Goes on after a failure, so that one run shows them all."""
    failed = []
    for name, check in checks.items():
        say(name)
        try:
            if not check():
                failed.append(name)
        except DevError as error:
            say(f"error: {error}")
            failed.append(name)
    say(f"failed: {', '.join(failed)}" if failed else "all clean")
    return 1 if failed else 0
