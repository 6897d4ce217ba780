"""Kills a command, or fills its disk, at each of its calls that change a file. Then runs eight at once.

bad_disk.py SCENE [STRIDE] works in the current folder. With a stride it tries only every so many calls.
"""

import json
import os
import re
import shutil
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lab

BUILD = Path(os.environ["BUILD_DIR"])
MOCK = str(BUILD / "mock-driver")
SHARED_CACHE = dict(os.environ)  # Our environment, while it still names the cache that has a sysroot.
MODES = {"kill": 1, "full": 2, "full once": 3}
PLAN = struct.Struct("4i")


class Scene:
    """A command, whose input has a version that each of its results shows."""

    program = "oxide-pipeline"
    words = ""

    def prepare(self, version):
        raise NotImplementedError

    def results(self):
        """The version of each result. Fails if one is missing or not whole."""
        raise NotImplementedError

    def run(self, **env):
        # Reading to the end of its pipes also waits for its workers.
        options = {"env": os.environ | env, "capture_output": True, "text": True, "timeout": 900}
        return subprocess.run([self.program, *self.words.split()], check=False, **options)


def text(version):
    return f"version {version}\n" * 100


def version_of(path):
    content = Path(path).read_text()
    version = int(re.match(r"version (\d+)\n", content)[1])
    assert content == text(version), f"{path} is not whole"
    return version


def latest(stage):
    """The folder of a stage's outputs, which is marked stale while the stage has yet to succeed again."""
    folder = Path("out", stage)
    assert (folder if folder.exists() else Path("out", f"{stage}.stale")).joinpath(".oxide-outputs").exists()
    return folder if folder.exists() else Path("out", f"{stage}.stale")


def make_tree(*plugins):
    for source in ["bin/oxide-pipeline", *(f"lib/oxide-pipeline/plugins/{it}.so" for it in plugins)]:
        Path("tree", source).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(BUILD / source, Path("tree", source))
    Path("tree/share/oxide-pipeline").mkdir(parents=True)
    for name in ("diff.yaml", "merge.yaml"):
        shutil.copy(BUILD / "share/oxide-pipeline" / name, "tree/share/oxide-pipeline")
    return "tree/bin/oxide-pipeline"


class Run(Scene):
    """The out folder and the stage cache: `same` is always a hit, and `copy` a miss."""

    words = "run c.yaml --out out -j1"

    def __init__(self):
        self.program = make_tree("exec")
        Path("fixed").write_text(text(0))
        Path("c.yaml").write_text(
            "version: 1\nstages:\n"
            "  copy: { use: exec, with: { kind: text, command: [cat, in], inputs: [in] } }\n"
            "  same: { use: exec, with: { kind: text, command: [cat, fixed], inputs: [fixed] } }\n"
        )

    def prepare(self, version):
        Path("in").write_text(text(version))

    def results(self):
        assert version_of(latest("same") / "same.text") == 0
        return [version_of(latest("copy") / "copy.text")]


class Compile(Scene):
    words = "compile in -o result/k.ptx"

    def __init__(self):
        self.program = make_tree()
        shutil.copy(BUILD / "test-plugins/good/probe.so", "tree")
        os.environ["OXIDE_PLUGIN_PATH"] = os.path.abspath("tree")
        Path("tree/share/oxide-pipeline/compile.yaml").write_text(
            "version: 1\nstages: { mir: { use: reader } }"
        )

    prepare = Run.prepare

    def results(self):
        return [version_of("result/k.ptx")]


class Rust(Scene):
    """The real compiler, with cargo. Too slow for every test run."""

    words = "compile crate -o k.ptx --set ptx.copy_to=copy.ptx"

    def __init__(self):
        device = (BUILD / "share/oxide-pipeline/crates/cuda-device").resolve()
        Path("crate/src").mkdir(parents=True)
        Path("crate/Cargo.toml").write_text(
            '[package]\nname = "k"\nedition = "2024"\n'
            f'[dependencies]\ncuda-device.path = "{device}"\n[workspace]\n'
        )

    def prepare(self, version):
        kernel = f"pub unsafe fn version{version}(out: *mut u32) {{ unsafe {{ *out = 7 }} }}"
        Path("crate/src/lib.rs").write_text(f"#![no_std]\n#[cuda_device::kernel]\n{kernel}\n")

    def results(self):
        texts = [Path(name).read_text() for name in ("k.ptx", "copy.ptx")]
        return [int(re.search(r"\.entry version(\d+).*\bret;.*\n}", it, re.S)[1]) for it in texts]


class Pack(Scene):
    """The earlier pack holds results, which must never be lost."""

    words = "pack c.yaml -o pack"

    def __init__(self):
        self.program = make_tree("file")
        shutil.copy(BUILD / "test-plugins/good/probe.so", "tree")
        os.environ |= {"OXIDE_PLUGIN_PATH": os.path.abspath("tree"), "PATH": ""}  # `strip` is slow.
        Path("c.yaml").write_text(
            "version: 1\nstages:\n  a: { use: file, with: { kind: text, path: in } }\n"
            "  launch: { use: launcher, from: a, with: { files: [in] } }\n"
        )
        self.mine = None

    def prepare(self, version):
        Path("in").write_text(text(version))
        for kept in Path().glob("pack.kept*"):
            shutil.rmtree(kept)
        if Path("pack").exists():
            self.mine = f"mine-{version}"
            Path("pack", self.mine).write_text(text(0))

    def results(self):
        if self.mine:
            (mine,) = [*Path().glob(f"pack*/{self.mine}"), *Path().glob(f".pack*/*/{self.mine}")]
            assert version_of(mine) == 0
        for line in Path("pack/.oxide-pack").read_text().splitlines()[1:]:
            if not line.startswith("folder "):
                size, _, name = line.split(" ", 2)
                assert Path("pack", name).stat().st_size == int(size)
        assert Path("pack/bin/oxide-pipeline").stat().st_size == Path(self.program).stat().st_size
        (version,) = {version_of("pack/inputs/in"), version_of("pack/artifacts/a/in")}
        return [version]


def numbers_in(path):
    content = Path(path).read_bytes()
    (start,) = struct.unpack("<H", content[8:10])
    (number,) = set(struct.unpack("<3f", content[10 + start :]))
    return number


class Launch(Scene):
    """`save`, a report and its copy, on the mock driver. The version is the sum, and names the contestant."""

    words = "run c.yaml --out out -j1"

    def __init__(self):
        lab.set_up()
        os.environ["LD_LIBRARY_PATH"] = MOCK

    def prepare(self, version):
        numbers = [version] * 3
        args = f"{{ a: {{ file: a.npy }}, b: {numbers}, c: {{ expect: {numbers}, save: sum.npy }} }}"
        Path("c.yaml").write_text(
            "version: 1\nstages:\n"
            "  base: { use: file, with: { path: base.ptx, kind: ptx, manifest: manifest.json } }\n"
            f"  launch: {{ use: runtime-launch, from: {{ v{version}: base }},"
            f" with: {{ kernel: add, threads: 3, samples: 8, args: {args} }} }}\n"
            "  report: { use: compare, from: launch, with: { json: copy.json } }\n"
        )

    def results(self):
        reports = ["copy.json", latest("report") / "report.json"]
        assert (latest("report") / "report.html").read_text().rstrip().endswith("</html>")
        for path in latest("launch").glob("*.json"):
            lab.read(path)
        return [numbers_in("sum.npy"), *map(self.version_of_report, reports)]

    @staticmethod
    def version_of_report(path):
        return int(lab.read(path)["rows"][0]["contestants"][0]["name"][1:])


class Merge(Launch):
    """`merge -o` and the winners, which need a report on a kernel that was compiled from Rust."""

    words = "merge in.json -o merged --winners winners.json"

    def __init__(self):
        super().__init__()
        Path("add.rs").write_text("#[cuda_device::kernel]\nfn add(a: &[f32], b: &[f32], c: &mut [f32]) {}\n")
        args = "{ a: [1], b: [1], c: { expect: [2] } }"
        Path("c.yaml").write_text(
            "version: 1\nstages:\n  mir: { use: frontend-mir, with: { source: add.rs } }\n"
            "  ir: { use: ir-pliron, from: mir }\n  llvm: { use: llvm-emit, from: ir }\n"
            "  llc: { use: ptx-llc, from: llvm }\n"
            "  launch: { use: runtime-launch, from: { v1: llc },"
            f" with: {{ kernel: add, threads: 1, samples: 8, args: {args} }} }}\n"
            "  report: { use: compare, from: launch, with: { json: first.json } }\n"
        )
        env = SHARED_CACHE | {"MOCK_STAND_INS": "LLVM NVPTX=.entry add add 30"}
        subprocess.run([self.program, "run", "c.yaml"], env=env | {"LD_LIBRARY_PATH": MOCK}, check=True)

    def prepare(self, version):
        Path("in.json").write_text(Path("first.json").read_text().replace('"v1"', f'"v{version}"'))

    def results(self):
        assert Path("merged/report.html").read_text().rstrip().endswith("</html>")
        assert Path("merged/listings/.oxide-outputs").exists()
        assert any(path.stat().st_size for path in Path("merged/listings").rglob("*.ptx"))
        (winner,) = set(re.findall(r'"v(\d+)"', json.dumps(lab.read("winners.json"))))
        return [self.version_of_report("merged/report.json"), int(winner)]


def leftovers():
    names = [*Path().glob("out/*.stale"), *Path().glob("out/.oxide-work/*"), *Path().glob(".pack*")]
    return [*names, *Path().glob("out/*.kept*"), *Path().glob("merged/*.kept*"), *Path().glob("merged/.l*")]


def try_each_call(scene, stride):
    def succeed(version):
        done = scene.run()
        assert done.returncode == 0 and set(scene.results()) == {version}, done.stderr
        assert not leftovers()

    version = 1
    scene.prepare(version)
    succeed(version)
    for mode, number in MODES.items():
        failures = 0
        for call in range(1 + number % stride, 100_000, stride):
            version += 1
            scene.prepare(version)
            Path("plan").write_bytes(PLAN.pack(number, call, 0, 0))
            done = scene.run(
                LD_PRELOAD=str(BUILD / "test-plugins/bad-disk.so"), BAD_DISK=os.path.abspath("plan")
            )
            calls = PLAN.unpack(Path("plan").read_bytes())[2]
            try:
                assert done.returncode in ([0] if calls < call else [-9] if mode == "kill" else [0, 1])
                assert done.returncode != 1 or "No space left on device" in done.stderr
                assert set(scene.results()) <= ({version - 1, version} if done.returncode else {version})
                if calls < call:
                    break
                failures += done.returncode != 0
                succeed(version)
            except Exception as error:
                error.add_note(f"{mode} at call {call}: status {done.returncode}\n{done.stderr}")
                raise
        assert failures > 0
        print(f"{mode}: {calls} calls, {failures} runs failed")

    scene.prepare(version + 1)
    for done in ThreadPoolExecutor(8).map(lambda _: scene.run(), range(8)):
        assert done.returncode == 0, done.stderr
    assert set(scene.results()) == {version + 1} and not leftovers()


if __name__ == "__main__":
    for name, folder in [
        ("OXIDE_CACHE_DIR", "cache"),
        ("OXIDE_STAGE_CACHE", "cache/stages"),
        ("TMPDIR", "tmp"),
    ]:
        os.environ[name] = os.path.abspath(folder)
        os.makedirs(folder, exist_ok=True)
    scenes = {it.__name__.lower(): it for it in (Run, Compile, Rust, Pack, Launch, Merge)}
    try_each_call(scenes[sys.argv[1]](), int(sys.argv[2]) if sys.argv[2:] else 1)
