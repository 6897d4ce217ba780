"""Runs indexing programs on the host, as native rustc compiles them without optimization."""

import ctypes
import re
import subprocess
import sys
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from .launch import POOL_BYTES, Argument, Case, contents, is_vast, slots, vast_on_host

HERE = Path(__file__).resolve().parent
ELEMENTS = f"""#![allow(warnings, unconditional_panic, arithmetic_overflow)]
#[path = "{HERE}/elements.rs"]
mod elements;
"""
HOST = f'extern crate self as cuda_device;\n#[path = "{HERE}/host.rs"]\nmod host;\npub use host::*;\n'
START = """mod {name};
#[unsafe(no_mangle)]
unsafe fn start_{name}(mut slots: Slots) -> Thread {{ Box::pin({name}::{name}({arguments})) }}
"""
# Of all loops in all threads of a launch.
MOST_TURNS = 4000


@dataclass
class Program:
    """All that the harness knows of one comes from its text, so it can be reduced by hand."""

    text: str

    def __post_init__(self) -> None:
        shapes = re.search(r"^// shapes:((?: \d+x\d+x\d+x\d+)+)$", self.text, re.M)
        signature = re.search(r"^pub fn (\w+)\((.*)\) \{$", self.text, re.M)
        if not shapes or not signature:
            sys.exit("error: a program needs a line `// shapes: 1x1x1x1`, and a signature on one line")
        self.shapes = [[int(n) for n in shape.split("x")] for shape in shapes[1].split()]
        self.name: str = signature[1]
        self.parameters: dict[str, str] = dict(re.findall(r"(\w+): ([^,]+)", signature[2]))

    def for_host(self) -> str:
        """Each line keeps its number."""
        text = re.sub(r"^#\[cuda_device::.*", "", self.text, flags=re.M).replace("\npub fn", "\npub async fn")
        text = re.sub(r"^(.*(\b(for|while|loop)\b.*|\| )\{)$", r"\1 crate::tick();", text, flags=re.M)
        return re.sub(r"((sync_threads|warp::\w+)\(.*\));$", r"\1.await;", text, flags=re.M)


class Oracle:
    def __init__(self, programs: list[Program], folder: Path, rustc: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        source = ELEMENTS + HOST
        for program in programs:
            (folder / f"{program.name}.rs").write_text(program.for_host())
            arguments = "Parameter::take(&mut slots), " * len(program.parameters)
            source += START.format(name=program.name, arguments=arguments)
        (folder / "oracle.rs").write_text(source)
        flags = ["--edition=2024", "--crate-type=cdylib", "-Cdebug-assertions=off", "-Ccodegen-units=1"]
        # The loader would take a path that it has seen for the same library.
        with tempfile.TemporaryDirectory() as unique:
            library = Path(unique, "oracle.so")
            if subprocess.run([rustc, *flags, folder / "oracle.rs", "-o", library]).returncode != 0:
                sys.exit("error: a program does not build for the host")
            self.library = ctypes.CDLL(str(library))
        self.library.launch.restype = ctypes.c_char_p
        self.buffers = [ctypes.create_string_buffer(POOL_BYTES) for _ in range(20)]

    def run(
        self, kernel: str, shape: list[int], arguments: list[Argument], quick: bool = False
    ) -> Case | None:
        """None if it takes too long. If `quick`, it ends at the first panic."""
        addresses, written = {}, []
        for k, each in enumerate(arguments):
            if isinstance(each, int):
                continue
            if is_vast(each):
                addresses[k] = vast_on_host()
                continue
            data, addresses[k] = contents(each, k), -(-ctypes.addressof(self.buffers[k]) // 16) * 16
            ctypes.memmove(addresses[k], data, len(data))
            written += [(addresses[k], len(data))] * each["writable"]
        start, extents = self.library[f"start_{kernel}"], (ctypes.c_uint32 * 4)(*shape)
        panics = self.library.launch(start, extents, slots(arguments, addresses), MOST_TURNS, quick)
        if panics is None:
            return None
        case: Case = {"kernel": kernel, "shape": shape, "arguments": arguments}
        if panics:
            return case | {"panics": panics.decode().splitlines()}
        return case | {"checksums": [zlib.crc32(ctypes.string_at(*each)) for each in written]}
