"""With `panic: report`, a launch fails with the message and line that native Rust gives, and the thread."""

import subprocess
import sys
import tempfile
from pathlib import Path

from harness.job import MODES, Buffer, Failure, Job, Launch, literal

HERE = Path(__file__).resolve().parent
CASES = f'#[path = "{HERE}/cases.rs"]\nmod cases;\n'

MAIN = r"""
extern crate alloc;

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        let at = panic.location().unwrap();
        print!("{}:{}\x1f{}", at.file(), at.line(), panic.payload_as_str().unwrap());
    }));
    for (name, case) in cases::CASES {
        print!("{name}\x1f");
        let _ = std::panic::catch_unwind(|| case(4));
        print!("\x1e");
    }
}
"""


def names() -> list[str]:
    return ["panic-reports"]


def native_panics(rustc: Path, mode: str) -> list[list[str]]:
    """For each case its name, then its place and message if it panics."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "oracle.rs"), Path(folder, "oracle")
        source.write_text(CASES + MAIN)
        checks = f"-Cdebug-assertions={'on' if mode == 'debug' else 'off'}"
        if subprocess.run([rustc, "--edition=2024", checks, source, "-o", program]).returncode != 0:
            sys.exit("error: the panicking cases do not build for the host")
        printed = subprocess.run(program, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [record.split("\x1f") for record in printed.split("\x1e")[:-1]]


def _like_native(rustc: Path, mode: str) -> list[Failure]:
    found = []
    for index, (name, *panic) in enumerate(native_panics(rustc, mode)):
        if len(panic) < 2:
            if mode == "debug":
                sys.exit(f"error: on the host, case '{name}' does not panic")
            continue
        place, message = panic
        # The prebuilt library knows its own source by another path.
        place = place[place.rfind("/library/") + 1 :] if place.startswith("/rustc/") else place
        # A report does not name the checkout's folder.
        place = place.removeprefix(str(HERE))
        launch = Launch("one_thread", [24, 16], [8, 8], label=name, case=index, n=4, out=Buffer(zeros=1))
        report = f"{place}, in block (2, 1, 0), thread (5, 3, 0):\n{message}"
        found.append(Failure(launch, "`one_thread` panicked at .*" + literal(report) + '"', (mode,)))
    return found


def _device_only() -> list[Failure]:
    def fails(label: str, threads: int, case: int, n: int, pattern: str) -> Failure:
        launch = Launch("every_thread", threads, 64, label=label, case=case, n=n, out=Buffer(zeros=1))
        return Failure(launch, pattern)

    return [
        fails("all_at_once", 4096, 0, 0, r"thread \(([0-9]+), 0, 0\):\\n\1 says so" + '"'),
        fails("too_long", 64, 1, 5000, literal(":\na\\0b" + "é" * 997 + " [cut]") + '"'),
        fails("nested", 64, 1, 0, literal(":\na\\0b [panicked again while formatting] inner") + '"'),
        fails("heap_full", 64, 2, 1 << 30, "memory allocation of 1073741824 bytes failed"),
        fails("invalid_zeros", 64, 3, 0, "kernels.rs:.*the type `&u32` cannot be all zeros"),
        fails("plain_trap", 64, 4, 0, "trapped, or aborted|the thread ran `trap`"),
    ]


def jobs(wanted: list[str], rustc: Path) -> list[Job]:
    source = CASES + f'#[path = "{HERE}/kernels.rs"]\nmod kernels;\n'
    return [
        Job(
            name,
            source,
            {},
            [failure for mode in MODES for failure in _like_native(rustc, mode)] + _device_only(),
            settings={"panic": "report"},
        )
        for name in wanted
    ]
