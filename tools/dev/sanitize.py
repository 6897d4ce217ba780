"""Core's tests in builds of their own, under sanitizers."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from . import build, debian, testing
from .cache import locked, remove_tree
from .process import DevError, attempt, say
from .toolchain import Toolchain

# For each build: the faults of core/tests/sanitizers/planted.c, and how their reports start.
PLANTED = {
    "address": {
        "overrun": "AddressSanitizer: heap-buffer-overflow",
        "overflow": "runtime error: signed integer overflow",
        "leak": "LeakSanitizer: detected memory leaks",
    },
    "thread": {"race": "ThreadSanitizer: data race"},
}
TESTS = "^(core-.*|support-tests)$"
MOST_SHOWN = 5


def build_sanitized(root: Path, tools: Toolchain, kind: str, targets: Sequence[str]) -> Path:
    """Returns the build folder."""
    folder = root / "build" / kind
    values = build.definitions(root, tools) | {"CMAKE_BUILD_TYPE": "None", "OXIDE_SANITIZE": kind}
    system = debian.ensure(tools.pins.debian["sanitize"], tools.system)
    if system != tools.system:
        # Unpacked in the cache, the runtimes are not where Clang looks.
        resources = tools.pins.llvm_root(system) / f"lib/clang/{tools.pins.llvm_major}"
        for name in [name for name in values if name.endswith("_LINKER_FLAGS")]:
            values[name] += f' "-resource-dir={resources}"'
    with locked(folder / "dev.lock", f"building in {folder}"):
        build.configure(root, folder, values)
    build.ninja(folder, targets)
    return folder


def _clear_reports(folder: Path) -> None:
    remove_tree(folder / "reports")
    (folder / "reports").mkdir()


def _reports(folder: Path) -> dict[Path, str]:
    return {path: path.read_text(errors="replace") for path in sorted(folder.glob("reports/*"))}


def require_planted_faults_seen(root: Path, folder: Path, kind: str) -> None:
    """Without this, a clean run might only mean that workers' reports get lost."""
    command = [str(folder / "bin/oxide-pipeline"), "run", str(root / "core/tests/sanitizers/planted.yaml")]
    command += ["--plugin-dir", str(folder / "test-plugins/planted")]
    for fault, expected in PLANTED[kind].items():
        _clear_reports(folder)
        with tempfile.TemporaryDirectory() as out:
            done = attempt([*command, "--set", f"planted.fault={fault}", "--out", out], capture=True)
        reported = "".join(_reports(folder).values())
        if expected not in reported:
            raise DevError(f"the {fault} planted in a worker was not reported\n{done.stderr}{reported}")
        say(f"the {fault} planted in a worker is reported")


def run_tests(folder: Path) -> int:
    """Fails if any process wrote a report, even if its test passed."""
    _clear_reports(folder)
    status = testing.run_tests(folder, ["--tests-regex", TESTS])
    reports = _reports(folder)
    for path, text in list(reports.items())[:MOST_SHOWN]:
        print(f"{path}:\n{text}")
    print(f"{len(reports)} sanitizer reports" + (f", in {folder / 'reports'}" if reports else ""), flush=True)
    return 1 if status != 0 or reports else 0


def sanitize(root: Path, tools: Toolchain, kind: str) -> int:
    folder = build_sanitized(root, tools, kind, ["sanitized-tests"])
    require_planted_faults_seen(root, folder, kind)
    return run_tests(folder)
