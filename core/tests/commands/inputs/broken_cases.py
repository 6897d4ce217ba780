"""Plugins that break down at each moment, and what is left running when the engine is stopped."""

import json
import os
import pty
import re
import select
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

BUILD = Path(os.environ["BUILD"])
FAULTS = {
    "segv": r"crashed with signal 11 \(Segmentation fault\)",
    "abort": r"crashed with signal 6 \(Aborted\)",
    "exit": "exited with status 0",
    "std": r"threw std::out_of_range \(far out\)",
    "int": "threw int",
    "noise": "wrote to a file descriptor of the engine's",
}
HANG = "timed out after 1 s"


class Bench:
    """An engine in a tree of its own, and a folder of a vendor's plugins."""

    def __init__(self, root):
        self.root = root
        self.program = root / "tree/bin/oxide-pipeline"
        self.own = root / "tree/lib/oxide-pipeline/plugins"
        self.vendor = root / "vendor"
        for folder in (self.program.parent, self.own, self.vendor, root / "cache", root / "tmp"):
            folder.mkdir(parents=True)
        shutil.copy(BUILD / "bin/oxide-pipeline", self.program)
        shutil.copy(BUILD / "lib/oxide-pipeline/plugins/file.so", self.own)
        shutil.copy(BUILD / "test-plugins/good/probe.so", self.vendor)
        self.add("faulty")
        self.env = os.environ | {
            "OXIDE_CACHE_DIR": str(root / "cache"),
            "OXIDE_PLUGIN_PATH": str(self.vendor),
            "TMPDIR": str(root / "tmp"),
        }

    def add(self, name, folder=None):
        return shutil.copy(BUILD / "test-plugins/faulty/faulty.so", (folder or self.vendor) / f"{name}.so")

    def config(self, *stages, top="", name="c.yaml"):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(f"version: 1\n{top}stages:\n" + "".join(f"  {it}\n" for it in stages))

    def contest(self, bad):
        """`bad` and `good` are the contestants of `launch`."""
        self.config(bad, "good: { use: probe }", "launch: { use: launcher, from: [bad, good] }")

    def command(self, *words, status=0, **env):
        options = {"cwd": self.root, "env": self.env | env, "capture_output": True, "text": True}
        done = subprocess.run([self.program, *words], timeout=120, check=False, **options)
        assert done.returncode == status, done.stderr
        self.out, self.err = done.stdout, done.stderr

    def says(self, pattern):
        assert re.search(pattern, self.err + self.out, re.M), self.err + self.out

    def watch(self):
        """The reading end of `alive`, which a faulty plugin and its strays hold open."""
        os.mkfifo(self.root / "alive")
        return os.open(self.root / "alive", os.O_RDONLY | os.O_NONBLOCK)


@pytest.fixture
def b(tmp_path):
    return Bench(tmp_path.resolve())


def next_bytes(alive):
    assert select.select([alive], [], [], 60)[0]
    return os.read(alive, 100)


def test_a_plugin_that_breaks_as_it_loads_costs_a_warning(b):
    expected = {f"load-{name}": f"it {text} while it was loaded" for name, text in FAULTS.items()}
    if os.environ.get("SANITIZER") == "thread":
        # In code that TSan instruments, an exception that leaves dlopen terminates the process.
        expected["load-std"] = expected["load-int"] = expected["load-abort"]
    expected |= {f"entry-{name}": f"it {text} in oxide_plugin_entry" for name, text in FAULTS.items()}
    expected["declare-wild"] = f"it {FAULTS['segv']} while its declarations were read"
    expected["declare-short"] = "in its stage '', it has no run callback"
    expected["declare-twice"] = "two of its stages are named 'declare-twice'"
    for name in expected:
        b.add(name)
    os.truncate(b.add("cut"), 5000)
    expected["cut"] = r"it crashed with signal \d+ .* while it was loaded"
    b.config("a: { use: faulty }", "b: { use: probe, from: a }")
    b.command("run", "c.yaml")
    for name, text in expected.items():
        b.says(f"^warning: ignoring the plugin {b.vendor}/{name}.so: {text}$")
    assert b.err.count("warning:") == len(expected) and b.out == "b says hi\n"


def test_a_plugin_that_hangs_as_it_loads(b):
    b.add("load-hang", b.own)
    b.add("entry-hang")
    b.command("stages", OXIDE_PLUGIN_TIMEOUT="1")
    b.says(f"/load-hang.so: it {HANG} while it was loaded\n  fix: .*OXIDE_PLUGIN_TIMEOUT")
    b.says(f"/entry-hang.so: it {HANG} in oxide_plugin_entry")
    b.says("^probe ")
    b.command("stages", status=2, OXIDE_PLUGIN_TIMEOUT="soon")


def test_the_other_branches_of_a_plugin_that_does_not_load(b):
    b.add("load-segv")
    stages = [
        "bad: { use: '${name}', with: { any: [thing] } }",
        "after: { use: probe, from: bad.other }",
        "good: { use: probe }",
        "launch: { use: launcher, from: [bad, good] }",
    ]
    b.config(*stages, top="settings: { name: load-segv, its_own: 1 }\n")
    b.command("run", "c.yaml", status=2)
    b.says(f"error: bad: no plugin has a stage 'load-segv'\n.*\n.*\n  fix: mend {b.vendor}/load-segv.so")
    b.says("after: skipped, because 'bad' failed")
    b.says("^bad: failed: no plugin has a stage 'load-segv'\ngood: hi ")
    b.command("check", "c.yaml", status=2)
    assert b.out == ""


def test_a_plugin_that_loaded_before_and_breaks_now(b):
    b.add("cacheable", b.own)
    b.contest("bad: { use: cacheable }")
    (b.vendor / "faulty.so").unlink()
    time.sleep(0.12)  # Younger files are not remembered.
    b.command("check", "c.yaml", OXIDE_STAGE_CACHE=str(b.root / "stages"))
    b.command("run", "c.yaml", status=1, FAULTY="load-segv", OXIDE_STAGE_CACHE=str(b.root / "stages"))
    b.says(f"error: bad: {FAULTS['segv']} in {b.own}/cacheable.so, while it was loaded")
    b.says("^good: hi ")


@pytest.mark.parametrize("callback", ["check", "run"])
def test_a_callback_that_breaks_costs_its_stage(b, callback):
    faults = FAULTS | {"hang": HANG}
    stages = [f"{name}: {{ use: faulty, with: {{ {callback}: {name} }} }}" for name in faults]
    launch = f"launch: {{ use: launcher, from: [{', '.join(faults)}, good] }}"
    b.config(*stages, "good: { use: faulty }", launch)
    b.command("run", "c.yaml", "--set", "hang.timeout=1", status=1, OXIDE_PLUGIN_TIMEOUT="1")
    ending = ", during its check" if callback == "check" else ""
    for name, text in faults.items():
        b.says(f"error: {name}: {text}( before it finished,)? in {b.vendor}/faulty.so{ending}$")
        b.says(f"^{name}: failed: {text}")
    b.says("^good: fine ")


def test_a_broken_check_fails_check_and_pack(b):
    b.contest("bad: { use: faulty, with: { check: abort } }")
    for words in (["check", "c.yaml"], ["pack", "c.yaml", "-o", "pack"]):
        b.command(*words, status=1)
        b.says(f"^c.yaml:3:3: error: bad: {FAULTS['abort']} in {b.vendor}/faulty.so, during its check")
        assert b.out == "" and not (b.root / "pack").exists()
    b.command("run", "c.yaml", "--json", status=1)
    assert [it["status"] for it in json.loads(b.out)["stages"]] == ["failed", "done", "done"]


def test_a_check_is_not_blamed_for_an_earlier_ones_damage(b):
    b.config("a: { use: faulty, with: { check: poison } }", "b: { use: faulty, with: { check: none } }")
    b.command("check", "c.yaml")


def test_an_exception_that_the_wrapper_caught_names_the_plugin(b):
    shutil.move(b.vendor / "probe.so", b.own)
    b.contest("bad: { use: probe, with: { fault: throw } }")
    b.command("run", "c.yaml", status=1)
    b.says("^error: bad: it broke$")
    b.says(f"^note: bad: its plugin is {b.own}/probe.so$")


def test_an_exception_that_the_wrapper_caught_in_a_check_costs_its_stage(b):
    b.contest("bad: { use: probe, with: { say: too much } }")
    b.command("run", "c.yaml", status=2)
    b.says(f"^note: bad: its plugin is {b.vendor}/probe.so$")
    b.says("^bad: failed: its check failed: far out\ngood: hi ")
    for words in (["check", "c.yaml"], ["pack", "c.yaml", "-o", "pack"]):
        b.command(*words, status=2)
        assert b.err.count("far out") == 1 and b.out == "" and not (b.root / "pack").exists()


def test_a_doctor_that_breaks(b):
    for name in FAULTS:
        b.add(f"doctor-{name}")
    b.command("doctor", status=1)
    for name, text in FAULTS.items():
        b.says(f"^error: doctor-{name}: {text}.* in {b.vendor}/doctor-{name}.so$")
    b.says("^probe: found")


@pytest.mark.parametrize("fault", ["segv", "hang"])
def test_a_fault_at_unloading_costs_nothing(b, fault):
    b.add("llvm-emit", b.own)  # The engine loads that one itself.
    b.config("a: { use: faulty }", "b: { use: llvm-emit, from: a }")
    b.command("run", "c.yaml", FAULTY=f"unload-{fault}")
    assert "error" not in b.err and "warning" not in b.err


def test_a_crash_of_a_cacheable_stage_can_be_repeated_alone(b):
    b.add("cacheable")
    b.config("a: { use: probe }", "b: { use: cacheable, from: a, with: { run: abort } }")
    b.command("run", "c.yaml", "--out", "it's ${out}", status=1)
    line = re.search("^note: b: to repeat it: (.*)", b.err, re.M)[1]
    env = b.env | {"OXIDE_PLUGIN_PATH": ""}
    again = subprocess.run(line, shell=True, cwd="/", env=env, capture_output=True, text=True, check=False)
    assert re.search(f"error: b: {FAULTS['abort']}", again.stderr) and "a: done" not in again.stderr


def test_check_runs_no_stage_and_asks_all_in_one_process(b):
    b.config(*(f"s{i}: {{ use: faulty }}" for i in range(200)))
    b.command("check", "c.yaml", FAULTY_LOG="log")
    calls = (b.root / "log").read_text().splitlines()
    assert len(calls) == 200 and len(set(calls)) == 1 and calls[0].startswith("check ")
    assert not (b.root / "oxide-out").exists()


MOMENTS = {
    "load": (["check", "c.yaml"], "load-hang", ""),
    "check": (["check", "c.yaml"], "", "check: hang"),
    "run": (["run", "c.yaml"], "", "run: hang"),
    "compile": (["compile", "c.yaml", "-o", "k.ptx"], "", "run: hang"),
    "pack": (["pack", "c.yaml", "-o", "pack"], "", "run: hang"),
    "doctor": (["doctor"], "doctor-hang", ""),
    "cargo oxide": (["oxide", "doctor"], "doctor-hang", ""),
}


def start_hanging(b, moment, **how):
    words, variable, options = MOMENTS[moment]
    b.contest(f"bad: {{ use: faulty, with: {{ {options} }} }}")
    stages = ["mir: { use: reader }", f"ptx: {{ use: faulty, from: mir, with: {{ {options} }} }}"]
    b.config(*stages, name="tree/share/oxide-pipeline/compile.yaml")
    program = BUILD / "bin/cargo-oxide" if moment == "cargo oxide" else b.program
    if not program.exists():
        pytest.skip("this build has only core")
    alive = b.watch()
    env = b.env | {"FAULTY": variable, "OXIDE_HOME": str(b.root / "tree"), "OXIDE_PLUGIN_TIMEOUT": "600"}
    engine = subprocess.Popen([program, *words], cwd=b.root, env=env, **how)
    assert next_bytes(alive) == b"started\n"
    return engine, alive


@pytest.mark.parametrize("moment", MOMENTS)
def test_ctrl_c_leaves_no_process(b, moment):
    keyboard, terminal = pty.openpty()

    def take_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.login_tty(terminal)

    engine, alive = start_hanging(b, moment, preexec_fn=take_terminal)
    os.write(keyboard, b"\x03")
    assert engine.wait(60) == -signal.SIGINT
    # The engine waits for them, so they are gone already. cargo-oxide does not wait for the engine.
    assert (next_bytes(alive) if moment == "cargo oxide" else os.read(alive, 100)) == b""
    assert not list((b.root / "tmp").glob("oxide-??????"))


@pytest.mark.parametrize("moment", ["load", "run"])
def test_kill_9_leaves_no_process(b, moment):
    engine, alive = start_hanging(b, moment)
    engine.kill()
    assert engine.wait() == -signal.SIGKILL and next_bytes(alive) == b""


@pytest.mark.parametrize(("fault", "status"), [("none", 0), ("segv", 1)])
def test_nothing_outlives_its_stage(b, fault, status):
    b.config(f"a: {{ use: faulty, with: {{ run: {fault} }} }}")
    alive = b.watch()
    b.command("run", "c.yaml", status=status)
    assert [os.read(alive, 100), os.read(alive, 100)] == [b"started\n", b""]


def test_a_child_that_the_shell_left_us_is_spared(b):
    b.config("a: { use: faulty, with: { run: segv } }")
    script = 'set -m; (cat; echo spared) < pipe & exec "$0" run c.yaml 3> pipe'
    os.mkfifo(b.root / "pipe")
    options = {"cwd": b.root, "env": b.env, "capture_output": True, "text": True}
    done = subprocess.run(["bash", "-c", script, b.program], timeout=120, check=False, **options)
    assert (done.returncode, done.stdout) == (1, "spared\n"), done.stderr
