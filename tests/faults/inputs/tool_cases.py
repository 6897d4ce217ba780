"""Real tools, in a folder whose name a shell would take apart and run."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ["BUILD_DIR"])
CUDA = Path(os.environ["CUDA_ROOT"])
NASTY = """é $(canary) `canary` ';canary;' ";canary;" a=b"""
KERNEL = "use cuda_device::kernel;\n#[kernel]\npub unsafe fn put(out: *mut u32) { unsafe { *out = 7 } }\n"
HEAD = ".version 8.0\n.target sm_75\n.address_size 64\n"
LAUNCH = {"use": "runtime-launch", "from": "last", "with": {"kernel": "put", "threads": 1}}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    folder = tmp_path / NASTY
    (folder / "tmp").mkdir(parents=True)
    script(tmp_path / "canary", f"touch {tmp_path}/sang")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("TMPDIR", str(folder / "tmp"))
    monkeypatch.chdir(folder)
    yield folder
    assert not (tmp_path / "sang").exists(), "a shell read a value"
    subprocess.run(f"echo {NASTY}", shell=True, capture_output=True, check=False)
    assert (tmp_path / "sang").exists()


def script(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f"#!/bin/sh\n{text}\n")
    Path(path).chmod(0o755)


def config(**stages):
    Path("c.yaml").write_text(json.dumps({"version": 1, "stages": stages}, ensure_ascii=False))


def file(name, kind, text):
    Path(name).write_text(text)
    return {"use": "file", "with": {"path": name, "kind": kind}}


def oxide(*words, status=0, program="oxide-pipeline", **env):
    done = subprocess.run(
        [program, *words], env=os.environ | env, capture_output=True, text=True, check=False
    )
    assert done.returncode == status, done.stderr
    return done.stderr


def repeats(complaint, *words, status=1, **env):
    """After the run has ended, the line that it printed fails in the same way, from any folder."""
    printed = oxide(*words, status=status, **env)
    assert complaint in printed
    line = re.search("to repeat it: (.*)", printed)[1]
    assert line.isprintable()
    again = subprocess.run(line, shell=True, cwd="/", capture_output=True, text=True, check=False)
    assert again.returncode != 0 and complaint in again.stderr, again.stderr
    assert "No such file" not in again.stderr


def test_rustc():
    Path("k.rs").write_text(KERNEL.replace("7", "true"))
    repeats("mismatched types", "compile", "k.rs", "-o", "k.ptx")


def test_the_exporter():
    Path("k.rs").write_text("pub fn answer() -> u32 { 42 }\n")
    repeats("no kernels found", "compile", "k.rs", "-o", "k.ptx")


def test_cargo():
    Path("Cargo.toml").write_text(
        '[package]\nname = "k"\nedition = "2024"\n[lib]\npath = "k.rs"\n[workspace]\n'
    )
    Path("k.rs").write_text("#![no_std]\nconst X: u32 = true;\n")
    config(
        last={
            "use": "frontend-mir",
            "with": {"source": ".", "build_args": ["--config", f"a.b='''{NASTY}'''"]},
        }
    )
    repeats("mismatched types", "run", "c.yaml", "--out", "../out")


def test_cargo_after_a_full_disk_cut_its_records_short(here):
    manifest = '[package]\nname = "k"\nedition = "2024"\n[lib]\npath = "k.rs"\n[workspace]\n'
    Path("Cargo.toml").write_text(manifest)
    Path("k.rs").write_text("#![no_std]\n")
    config(last={"use": "frontend-mir", "with": {"source": "."}})
    assert "no kernels found" in oxide("run", "c.yaml", status=1)  # Which is after cargo has succeeded.
    script = Path("oxide-out/c/.oxide-work/last/repeat.sh").read_text()
    profile, unit = re.search(r"kernels=(.*?)/deps/lib(k-\w+)", script).groups()
    records = Path(profile, ".fingerprint", unit)
    os.truncate(records / "lib-k", 0)
    os.truncate(records / "dep-lib-k", (records / "dep-lib-k").stat().st_size // 2)
    assert "no kernels found" in oxide("run", "c.yaml", status=1)


def backend(name, body, **options):
    module = (
        f'target triple = "nvptx64-nvidia-cuda"\ndefine ptx_kernel void @put() {{\n{body}\nret void\n}}\n'
    )
    config(
        ll=file("k.ll", "llvm-ir", module), last={"use": name, "from": "ll", "with": options}, launch=LAUNCH
    )


def test_llc():
    backend("ptx-llc", 'call void asm sideeffect "// $0", "y"(i32 1)')
    repeats("constraint 'y'", "pack", "c.yaml", "-o", "pack")


def test_libnvvm():
    backend("ptx-nvvm", 'call void asm sideeffect "// $0", "y"(i32 1)', final_module_path=NASTY)
    repeats("libNVVM rejects", "pack", "c.yaml", "-o", "pack")


def test_ptxas_after_a_backend():
    backend("ptx-llc", 'call void asm sideeffect "frobnicate;", ""()')
    repeats("frobnicate", "run", "c.yaml")


def test_ptxas():
    config(
        ptx=file("k.ptx", "ptx", HEAD + ".entry put() { frobnicate; }"),
        last={"use": "ptx-assemble", "from": "ptx"},
        launch=LAUNCH,
    )
    repeats("frobnicate", "pack", "c.yaml", "-o", "pack")


def test_nvjitlink():
    text = HEAD + ".extern .func f();\n.visible .entry put() { call f; ret; }\n"
    config(ptx=file("k.ptx", "ptx", text), last={"use": "ptx-link", "from": "ptx"})
    repeats("no input defines `f`", "run", "c.yaml")


def test_nvdisasm_whose_failure_is_only_a_warning(here):
    script("cuda/bin/nvdisasm", 'head -c 4 "$2" >&2; exit 3')
    Path("cuda/bin/ptxas").symlink_to(CUDA / "bin/ptxas")
    config(
        ptx=file("k.ptx", "ptx", HEAD + ".entry put() { ret; }"),
        cubin={"use": "ptx-assemble", "from": "ptx"},
        last={"use": "file", "with": {"path": "k.ptx", "kind": "text"}},
        launch={"use": "launcher", "from": "last"},
    )
    env = {"OXIDE_CUDA_ROOT": str(here / "cuda"), "OXIDE_PLUGIN_PATH": str(BUILD / "test-plugins/good")}
    repeats("ELF", "pack", "c.yaml", "-o", "pack", status=0, **env)


def test_exec(here):
    script("tool", 'echo "$WORD $1 $(cat "$2")" >&2; exit 3')
    options = {"kind": "ptx", "command": [str(here / "tool"), NASTY, "{input}"], "env": {"WORD": NASTY}}
    config(
        text=file(NASTY, "text", "input"),
        last={"use": "exec", "from": "text", "with": options},
        launch=LAUNCH,
    )
    repeats(f"{NASTY} {NASTY} input", "pack", "c.yaml", "-o", "pack")


@pytest.mark.parametrize("kept", [0, 30, -1])
def test_a_ptxas_that_reports_success_on_a_full_disk(here, kept):
    cut = f'while [ "$1" != -o ]; do shift; done; truncate -s {kept} "$2"'
    script("cuda/bin/ptxas", f'case "$*" in *-o*) "{CUDA}/bin/ptxas" "$@"; {cut};; esac')
    command = ["cuda/bin/ptxas", "{input}", "-o", "{output}"]
    config(
        ptx=file("k.ptx", "ptx", HEAD + ".entry put() { ret; }"),
        a={"use": "ptx-assemble", "from": "ptx"},
        b={"use": "exec", "from": "ptx", "with": {"kind": "cubin", "command": command}},
    )
    printed = oxide("run", "c.yaml", status=1, OXIDE_CUDA_ROOT=str(here / "cuda"))
    assert printed.count("ptxas did not write all of") == 2


def test_the_main_job_starts_no_shell_and_loads_nothing_from_here(here):
    Path(f"{NASTY}.rs").write_text(KERNEL)
    Path(f"{NASTY} llc").symlink_to(Path(os.environ["LLVM_ROOT"], "bin/llc"))

    def paths(stage, *options):
        return {it: f"{NASTY}/{stage} {it} {NASTY}.npy" for it in options}

    args = {"out": {"zeros": 1, "expect": [7]} | paths("launch", "save")}
    stages = {
        "mir": {"use": "frontend-mir", "with": {"source": f"{NASTY}.rs"}},
        "ir": {"use": "ir-pliron", "from": "mir"},
        "llvm": {
            "use": "llvm-emit",
            "from": "ir",
            "with": paths("llvm", "emit_llvm_ir", "emit_llvm_bitcode"),
        },
        "llc": {
            "use": "ptx-llc",
            "from": "llvm",
            "with": {"llc": f"./{NASTY} llc"} | paths("llc", "copy_to"),
        },
        "nvvm": {"use": "ptx-nvvm", "from": "llvm", "with": paths("nvvm", "copy_to", "final_module_path")},
        "link": {"use": "ptx-link", "from": "nvvm"},
        "launch": LAUNCH | {"from": ["llc", "link.ptx"], "with": LAUNCH["with"] | {"args": args}},
        "report": {"use": "compare", "from": "launch", "with": paths("report", "json", "csv", "html")},
    }
    config(**stages)
    Path("trace").mkdir()
    oxide("run", "c.yaml", "--out", f"out {NASTY}", LD_DEBUG="libs", LD_DEBUG_OUTPUT=str(here / "trace/log"))
    assert len(list(Path(NASTY).iterdir())) >= 9
    trace = "".join(path.read_text() for path in Path("trace").iterdir())
    tried = re.findall("trying file=(.*)", trace)
    assert any("libcuda.so.1" in it for it in tried) and any("libLLVM" in it for it in tried)
    assert [it for it in tried if not it.startswith("/")] == []


def test_a_packs_script_passes_its_words_on(here):
    config(a=file(NASTY, "text", "hi"), b={"use": "launcher", "from": "a", "with": {"save": NASTY + "!"}})
    oxide("pack", "c.yaml", "-o", f"pack {NASTY}", OXIDE_PLUGIN_PATH=str(BUILD / "test-plugins/good"))
    oxide("--out", f"out {NASTY}", program=here / f"pack {NASTY}/run")
    assert Path(f"out {NASTY}/b").is_dir() and Path(f"pack {NASTY}/results/{NASTY}!").exists()


def test_no_binary_can_start_a_shell_or_search_the_current_folder():
    files = [path for top in ("bin", "lib", "libexec") for path in (BUILD / top).rglob("*") if path.is_file()]
    binaries = [path for path in files if path.open("rb").read(4) == b"\x7fELF"]
    assert len(binaries) >= 15
    for path in binaries:
        text = subprocess.check_output(["llvm-readelf", "--dynamic", "--dyn-syms", path], text=True)
        assert not re.search(r"UND (system|popen|wordexp)\b", text), path
        for folders in re.findall(r"Library r(?:un)?path: \[(.*)\]", text):
            assert all(it.startswith(("/", "$ORIGIN")) for it in folders.split(":")), (path, folders)
