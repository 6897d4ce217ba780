"""The command line of ./dev."""

import argparse
import os
import shlex
import sys
from pathlib import Path

from . import build, fuzz, overlay, pins, sanitize, testing, toolchain
from .cache import remove_tree
from .lint import Linter
from .process import exit_status, restore_signals, run, say

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_CONFIG = ROOT / "configs/release-sm90.yaml"

USAGE = """\
usage: ./dev COMMAND

  run [ARGS...]       build, then run oxide-pipeline ARGS (default: run configs/release-sm90.yaml)
  test [ARGS...]      build, then run the tests; ARGS go to ctest
  build [TARGETS...]  build in build/
  install PREFIX      build, then install a relocatable tree in that folder
  package             build, then write that tree as an archive, and print its path
  lint [PATHS...]     check formatting and run the linters; --build-dir DIR reads another build
  format [PATHS...]   reformat C++, Rust, Python and JavaScript in place
  sanitize [KIND]     run core's tests under 'address' (ASan and UBSan) or 'thread' (default: both)
  fuzz READER [SECS]  fuzz config, npy, mir or ptx for that much CPU time (default: 600)
  setup               only install what is missing, and print where it is

Each command first installs what it lacks. See docs/setup.md.
"""


def _toolchain(use: str = "") -> toolchain.Toolchain:
    """`use` names a further list of Debian packages in toolchain.toml."""
    pinned = pins.load(ROOT / "toolchain.toml")
    return toolchain.ensure(pinned, pinned.debian[use] if use else ())


def _run(arguments: list[str]) -> int:
    program = build.build(ROOT, _toolchain(), ["all"]) / "bin/oxide-pipeline"
    restore_signals()
    os.execv(program, [str(program), *(arguments or ["run", os.path.relpath(DEFAULT_CONFIG)])])


def _test(arguments: list[str]) -> int:
    return testing.run_tests(build.build(ROOT, _toolchain("test"), ["all", "oxide-tests"]), arguments)


def _parser(command: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(prog=f"./dev {command}", allow_abbrev=False)


def _absolute(text: str) -> Path:
    return Path(text).resolve()


def _build(arguments: list[str]) -> int:
    parser = _parser("build")
    parser.add_argument("targets", nargs="*", default=["all"], help="CMake targets (default: all)")
    targets = parser.parse_args(arguments).targets
    build.build(ROOT, _toolchain(), targets)
    return 0


def _install(arguments: list[str]) -> int:
    parser = _parser("install")
    parser.add_argument("prefix", type=_absolute, help="the folder that gets bin, lib and share")
    prefix = parser.parse_args(arguments).prefix
    run(["cmake", "--install", build.build(ROOT, _toolchain(), ["all"]), "--prefix", prefix])
    say(f"installed; put {prefix / 'bin'} on PATH")
    return 0


def _package(arguments: list[str]) -> int:
    _parser("package").parse_args(arguments)
    folder = build.build(ROOT, _toolchain(), ["all"])
    archives = folder / "package"
    remove_tree(archives)
    run(["cpack", "--config", folder / "CPackConfig.cmake", "-B", archives])
    print(*archives.glob("*.tar.gz"))
    return 0


def _lint(arguments: list[str]) -> int:
    parser = _parser("lint")
    parser.add_argument("paths", nargs="*", type=_absolute, help="files or folders (default: all)")
    parser.add_argument("--build-dir", type=_absolute, help="a folder you have built, in place of build/")
    options = parser.parse_intermixed_args(arguments)
    tools = _toolchain("lint")
    linter = Linter(ROOT, tools, options.paths)
    if not options.build_dir and linter.needs_build():
        build.build(ROOT, tools, ["all", "oxide-tests"])
    return linter.lint(options.build_dir or ROOT / "build")


def _format(arguments: list[str]) -> int:
    parser = _parser("format")
    parser.add_argument("paths", nargs="*", type=_absolute, help="files or folders (default: all)")
    paths = parser.parse_args(arguments).paths
    return Linter(ROOT, _toolchain("lint"), paths).format()


def _sanitize(arguments: list[str]) -> int:
    parser = _parser("sanitize")
    parser.add_argument("kind", nargs="?", choices=sanitize.PLANTED, help="(default: both)")
    kind = parser.parse_args(arguments).kind
    tools = _toolchain()
    return max(sanitize.sanitize(ROOT, tools, each) for each in ([kind] if kind else sanitize.PLANTED))


def _fuzz(arguments: list[str]) -> int:
    parser = _parser("fuzz")
    parser.add_argument("reader", choices=fuzz.TARGETS)
    parser.add_argument("seconds", nargs="?", type=int, default=600, help="of CPU time (default: 600)")
    parser.add_argument("--build-dir", type=_absolute, help="a folder you have built, in place of build/")
    options = parser.parse_args(arguments)
    if options.seconds < 1:
        parser.error("give at least 1 second")
    tools = _toolchain()
    if not options.build_dir and fuzz.TARGETS[options.reader].needs_engine:
        build.build(ROOT, tools, ["all"])
    return fuzz.fuzz(ROOT, tools, options.reader, options.seconds, options.build_dir or ROOT / "build")


def _setup(arguments: list[str]) -> int:
    _parser("setup").parse_args(arguments)
    tools = _toolchain()
    for name, value in build.definitions(ROOT, tools).items():
        if not name.startswith("CMAKE_") or name in ("CMAKE_PREFIX_PATH", "CMAKE_SYSROOT_COMPILE"):
            print(f"-D{name}={value}")
    if tools.system != overlay.SYSTEM:
        say(f"to use the unpacked programs yourself: export PATH={shlex.quote(os.environ['PATH'])}")
    return 0


COMMANDS = {
    "run": _run,
    "test": _test,
    "build": _build,
    "install": _install,
    "package": _package,
    "lint": _lint,
    "format": _format,
    "sanitize": _sanitize,
    "fuzz": _fuzz,
    "setup": _setup,
}


def main() -> int:
    command, *arguments = sys.argv[1:] or [""]
    if command in ("-h", "--help", "help"):
        print(USAGE, end="")
        return 0
    if command not in COMMANDS:
        if command:
            say(f"error: there is no command '{command}'")
        print(USAGE, end="", file=sys.stderr)
        return 2
    return exit_status(lambda: COMMANDS[command](arguments))
