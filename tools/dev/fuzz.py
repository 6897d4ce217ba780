"""Runs one libFuzzer target for a span of CPU time."""

import os
import signal
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .process import Command, Environment, run, say, show
from .sanitize import build_sanitized
from .toolchain import Toolchain


@dataclass(frozen=True)
class Target:
    folder: str
    """Holds its source, and may hold NAME.dict and seeds.py."""
    most_bytes: int
    needs_engine: bool = False
    """For its stage types, or to make seeds."""
    seeds: str = ""
    """A folder of first inputs, if there is no seeds.py."""


TARGETS = {
    "config": Target("core/tests/fuzz", 4096, needs_engine=True),
    "npy": Target("plugins/runtime-launch/fuzz", 1024),
    "mir": Target("plugins/ir-pliron/fuzz", 48_000, needs_engine=True),
    "ptx": Target("emulator/fuzz", 4096, seeds="emulator/tests/ptx/inputs"),
}
# Beyond these, an input is a finding. The timeout is on the wall clock, so it leaves room for a busy machine.
LIMITS = ["-timeout=60", "-malloc_limit_mb=256", "-rss_limit_mb=4096"]


def _cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def run_for(command: Command, seconds: float, env: Environment) -> tuple[int, float]:
    """Returns its status and CPU seconds. libFuzzer's own limit would count time spent waiting for a core."""
    used, asked = 0.0, False
    with subprocess.Popen(command, env={**os.environ, **env}, stdin=subprocess.DEVNULL) as process:
        while process.returncode is None:
            used = _cpu_seconds(process.pid)
            if used >= seconds and not asked:
                process.send_signal(signal.SIGUSR1)  # libFuzzer ends after the input in hand.
                asked = True
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
    return process.returncode, used


def _seeds(root: Path, tools: Toolchain, target: Target, work: Path, engine: Path) -> Path:
    if target.seeds:
        return root / target.seeds
    if not (work / "seeds").exists():
        say("making the first inputs")
        with tempfile.TemporaryDirectory(dir=work) as scratch:
            (made := Path(scratch, "seeds")).mkdir()
            run([tools.python, "-B", root / target.folder / "seeds.py", made, engine])
            made.rename(work / "seeds")
    return work / "seeds"


def fuzz(root: Path, tools: Toolchain, name: str, seconds: float, engine: Path) -> int:
    """`engine` is an ordinary build."""
    target = TARGETS[name]
    folder = build_sanitized(root, tools, "address", [f"{name}-fuzzer"])
    program, work = folder / f"bin/{name}-fuzzer", folder / "fuzz" / name
    for each in ("corpus", "findings"):
        (work / each).mkdir(parents=True, exist_ok=True)

    flags = [*LIMITS, f"-max_len={target.most_bytes}", f"-artifact_prefix={work}/findings/"]
    if (words := root / target.folder / f"{name}.dict").exists():
        flags.append(f"-dict={words}")
    command: Command = [program, *flags, "-print_final_stats=1", "-print_funcs=0", work / "corpus"]
    command = [*command, _seeds(root, tools, target, work, engine)]
    env = {"UBSAN_OPTIONS": "print_stacktrace=1", "OXIDE_PLUGIN_PATH": f"{engine}/lib/oxide-pipeline/plugins"}
    with tempfile.TemporaryDirectory() as scratch:
        status, used = run_for(command, seconds, env | {"TMPDIR": scratch})
    if status == 0:
        say(f"{name}: no finding in {used:.0f} s of CPU time")
        return 0
    repeat = show(["env", *(f"{key}={value}" for key, value in env.items()), program, *LIMITS])
    say(f"{name}: failed after {used:.0f} s of CPU time. Repeat an input of {work}/findings with:")
    say(f"  {repeat} FILE")
    return 1
