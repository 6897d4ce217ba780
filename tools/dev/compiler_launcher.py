"""Runs a compiler through ccache so that checkouts in different folders share their objects.

Usage: compiler_launcher.py CCACHE_DIR CHECKOUT COMPILER ARGUMENTS...

ccache's base_dir does that for plain files. A precompiled header holds absolute paths, so each checkout
needs its own, and ccache would tell apart every object that uses one. So we leave a checksum of the
header's inputs beside it, which ccache reads in its place (pch_external_checksum).

A script, with no imports from this package: it starts once for each file compiled.
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path


def ccache_settings(cache: str, checkout: str) -> dict[str, str]:
    return {
        "CCACHE_DIR": cache,
        "CCACHE_BASEDIR": checkout,
        "CCACHE_PCH_EXTSUM": "1",
        # The first two are ccache's conditions for precompiled headers. The others allow files that the
        # build has only just written; their contents are still hashed.
        "CCACHE_SLOPPINESS": "pch_defines,time_macros,include_file_ctime,include_file_mtime",
    }


def relative(argument: str, checkout: str) -> str:
    """Rewrites a path into the checkout. A path inside a -D definition ends up in the object, so it stays."""
    flag = "-I" if argument.startswith("-I") else ""
    path = argument.removeprefix(flag)
    return flag + os.path.relpath(path) if f"{path}/".startswith(f"{checkout}/") else argument


def prerequisites(rule: str) -> list[str]:
    """The files after the colon of one Makefile rule, as clang writes it."""
    words = re.findall(r"(?:\\ |\S)+", rule.replace("\\\n", " ").partition(": ")[2])
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]


def precompile(command: list[str], checkout: str) -> int:
    checksum = Path(command[command.index("-o") + 1] + ".sum")
    checksum.unlink(missing_ok=True)
    # Its time is on the file system's clock, as the headers' are.
    pending = checksum.with_suffix(".pending")
    pending.write_text("")
    start = pending.stat().st_mtime_ns
    # The absolute paths stay in this command, so ccache never returns another checkout's header.
    status = subprocess.call(["ccache", *command])
    if status != 0:
        return status
    total = hashlib.sha256("\0".join(relative(each, checkout) for each in command).encode())
    for name in prerequisites(Path(command[command.index("-MF") + 1]).read_text()):
        # CMake's wrapper includes our header by its absolute path.
        content = Path(name).read_bytes().replace(os.fsencode(f'#include "{checkout}/'), b'#include "')
        total.update(os.fsencode(relative(name, checkout)) + hashlib.sha256(content).digest())
        if Path(name).stat().st_mtime_ns >= start:
            # Edited while we compiled. With no checksum, ccache hashes the precompiled header itself.
            return 0
    pending.write_text(total.hexdigest())
    pending.replace(checksum)
    return 0


def main() -> int:
    cache, checkout, *command = sys.argv[1:]
    os.environ.update(ccache_settings(cache, checkout))
    if "-emit-pch" in command:
        return precompile(command, checkout)
    # ccache rewrites the other paths itself, but not those that are passed through -Xclang.
    for index in range(1, len(command)):
        if command[index - 1] == "-Xclang":
            command[index] = relative(command[index], checkout)
    os.execvp("ccache", ["ccache", *command])


if __name__ == "__main__":
    sys.exit(main())
