"""Makes packages that were unpacked into a folder work from there.

The folder becomes what the system's /usr would be with them installed: whatever they do not bring is a link
to the tree below, which is the system or another overlay. So relative paths, CMake packages and `--sysroot`
work however the packages are split between the two. Its programs run with no variable set.
"""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from .process import attempt, output

SYSTEM = Path("/")
LIBRARIES = "usr/lib/x86_64-linux-gnu"
CERTIFICATES = "etc/ssl/certs/ca-certificates.crt"
# On the system, each of these is a link into /usr.
MERGED = ("bin", "lib", "lib64", "sbin")
ABSOLUTE_PATH = re.compile(rb"(?<![\w./})])/(usr\b|etc/[\w.+-]+)")


def repair(root: Path, below: Path) -> None:
    _merge_into_usr(root)
    # Listed first, so that nothing is ever written through a link.
    entries = list(_walk(root))
    files = [path for path in entries if not path.is_symlink()]
    for link in filter(Path.is_symlink, entries):
        _retarget(link, root)
    # A program such as fish takes its folder for a movable prefix only if that has an etc.
    if (root / "etc").exists() and not os.path.lexists(root / "usr/etc"):
        (root / "usr/etc").symlink_to("../etc")
    _fill(root / "usr", below / "usr")
    for path in files:
        with path.open("rb") as file:
            start = file.read(4)
        if start == b"\x7fELF":
            _set_library_path(path, root)
        elif (start.startswith(b"#!") and path.parent.name == "bin") or _is_settings(path):
            _rewrite_paths(path, root)
    _point_compilers(root, set(entries))
    _bundle_certificates(root, files)


def activate(root: Path) -> None:
    """Lets this process and its children find the overlay's programs, after any that the user has."""
    os.environ["PATH"] = os.pathsep.join([str(root / "compilers"), os.environ["PATH"], str(root / "usr/bin")])
    for place, names in (
        (CERTIFICATES, ("SSL_CERT_FILE", "PIP_CERT", "CARGO_HTTP_CAINFO")),
        ("etc/fonts", ("FONTCONFIG_PATH",)),
    ):
        if (root / place).exists() and not (SYSTEM / place).exists():
            for name in names:
                os.environ.setdefault(name, str(root / place))


def lend_linker(root: Path, folder: Path) -> None:
    """Puts the overlay's `cc`, if it has one, among the programs in `folder`."""
    ours, link = root / "compilers/cc", folder / "cc"
    if ours.exists() and link.resolve() != ours.resolve():
        pending = folder / f"cc.{os.getpid()}"
        pending.symlink_to(ours)
        pending.replace(link)


def _walk(folder: Path) -> Iterator[Path]:
    """Files and links."""
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(Path(entry))
        else:
            yield Path(entry)


def _merge_into_usr(root: Path) -> None:
    for name in MERGED:
        (root / "usr" / name).mkdir(parents=True, exist_ok=True)
        if (root / name).is_symlink():
            (root / name).unlink()
        if (root / name).exists():
            _move_into(root / name, root / "usr" / name)
        (root / name).symlink_to(f"usr/{name}")


def _move_into(source: Path, destination: Path) -> None:
    for path in list(source.iterdir()):
        target = destination / path.name
        if not path.is_symlink() and path.is_dir() and not target.is_symlink() and target.is_dir():
            _move_into(path, target)
        elif path.is_symlink() and os.path.lexists(target):
            # It stood for the other one, on systems that keep the two folders apart.
            path.unlink()
        else:
            path.replace(target)
    source.rmdir()


def _retarget(link: Path, root: Path) -> None:
    target = link.readlink()
    if not target.is_absolute() or target == SYSTEM:
        return
    inside = root / target.relative_to(SYSTEM)
    if target.parts[1] in ("usr", *MERGED) or inside.is_file():
        link.unlink()
        link.symlink_to(inside)


def _fill(folder: Path, below: Path) -> None:
    if not os.access(below, os.R_OK | os.X_OK) or not below.is_dir():
        return
    for name in os.listdir(below):
        ours = folder / name
        if not os.path.lexists(ours):
            ours.symlink_to(below / name)
        elif not ours.is_symlink() and ours.is_dir():
            _fill(ours, below / name)


def _is_settings(path: Path) -> bool:
    return path.suffix in (".cmake", ".pc") or path.name == "fonts.conf"


def _rewrite_paths(path: Path, root: Path) -> None:
    def moved(match: re.Match[bytes]) -> bytes:
        inside = os.fsencode(root) + match[0]
        return inside if os.path.exists(inside) else match[0]

    text, first = path.read_bytes(), b""
    if text.startswith(b"#!"):
        first, newline, text = text.partition(b"\n")
        first = _interpreter_line(first, root) + newline
    _make_writable(path)
    path.write_bytes(first + ABSOLUTE_PATH.sub(moved, text))


def _interpreter_line(line: bytes, root: Path) -> bytes:
    program, *arguments = os.fsdecode(line[2:]).split() or [""]
    if not program.startswith("/") or os.path.exists(program):
        return line
    # The kernel would split the path at a space.
    return os.fsencode("#!/usr/bin/env -S " + shlex.join([f"{root}{program}", *arguments]))


def _make_writable(path: Path) -> None:
    path.chmod(path.stat().st_mode | 0o200)


def _set_library_path(path: Path, root: Path) -> None:
    """A search path in each file, unlike LD_LIBRARY_PATH, reaches no other program."""
    patchelf = root / "usr/bin/patchelf"
    needed = attempt([patchelf, "--print-needed", path], capture=True).stdout.split()
    if not needed:
        return
    old = [each for each in output([patchelf, "--print-rpath", path]).strip().split(":") if each]
    new = [f"{root}{each}" if each.startswith(("/usr/", "/lib/")) else each for each in old]
    new = [was if was.startswith(str(root)) else now for was, now in zip(old, new, strict=True)]
    for folder in (LIBRARIES, "usr/lib"):
        if any(_is_unpacked(root / folder / name, root) for name in needed) and str(root / folder) not in new:
            new.append(str(root / folder))
    if new != old and not path.samefile(patchelf):
        _make_writable(path)
        output([patchelf, "--set-rpath", ":".join(new), path])


def _is_unpacked(path: Path, root: Path) -> bool:
    """Whether it is in this overlay, or one beside it."""
    return path.exists() and path.resolve().is_relative_to(root.parent)


def _point_compilers(root: Path, entries: set[Path]) -> None:
    """Compilers look for headers and libraries under /usr unless they are told otherwise."""
    for clang in entries.intersection(root.glob("usr/lib/llvm-*/bin/clang")):
        for name in ("clang.cfg", "clang++.cfg"):
            (clang.parent / name).unlink(missing_ok=True)
            (clang.parent / name).write_text(shlex.quote(f"--sysroot={root}") + "\n")
    # Those of an overlay below keep its sysroot: ld finds the C library only if that is really inside it.
    if entries.isdisjoint(root / "usr" / each for each in ("bin/gcc", "bin/g++", "include/stdio.h")):
        return
    # `cc` and `c++` are in no package: installing one makes them.
    (root / "compilers").mkdir()
    for name, compiler in {"cc": "gcc", "gcc": "gcc", "c++": "g++", "g++": "g++"}.items():
        if (root / "usr/bin" / compiler).exists():
            script = root / "compilers" / name
            script.write_text(
                f'#!/bin/sh\nroot={shlex.quote(str(root))}\nexport PATH="$PATH:$root/usr/bin"\n'
                f'exec "$root/usr/bin/{compiler}" --sysroot="$root" "$@"\n'
            )
            script.chmod(0o755)


def _bundle_certificates(root: Path, files: list[Path]) -> None:
    """Does what installing ca-certificates would."""
    found = sorted(path for path in files if path.is_relative_to(root / "usr/share/ca-certificates"))
    if found:
        (root / CERTIFICATES).parent.mkdir(parents=True, exist_ok=True)
        (root / CERTIFICATES).write_bytes(b"\n".join(path.read_bytes() for path in found))
