"""`doctor --install`, from its shell script on, with stand-ins for the tools."""

import dataclasses
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from hashlib import sha256
from pathlib import Path

import pytest

from dev import runtime, rust_source, wheels

ROOT = Path(__file__).parents[3]
# No system has this version.
LLVM = 999
WORKS = "#!/bin/sh\n"
RUSTUP = """#!/bin/sh
PATH=/usr/bin:/bin
root=$RUSTUP_HOME/toolchains/$3
mkdir -p "$root/bin" "$root/lib/rustlib/src/rust/library"
echo "$*" > "$root/arguments"
ln -s /bin/true "$root/bin/rustc"
ln -s /bin/true "$root/bin/cargo"
"""
CUDA = ["bin/ptxas", "lib/libnvvm.so.4", "lib/libnvJitLink.so.13", "nvvm/libdevice/libdevice.10.bc"]


def make(folder, places):
    for place in places:
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_text(WORKS)
        (folder / place).chmod(0o755)
    return str(folder)


class Tree:
    """An installed tree whose tools are all there, until a test names one that is not."""

    def __init__(self, folder, cache):
        self.share, self.record = folder / "share/oxide-pipeline", cache / "toolchains/abc.json"
        (self.share / "setup").mkdir(parents=True)
        (self.share / "setup/dev").symlink_to(ROOT / "tools/dev")
        pins = re.sub(r"\nmajor = \d+", f"\nmajor = {LLVM}", (ROOT / "toolchain.toml").read_text())
        (self.share / "setup/toolchain.toml").write_text(pins)
        make(cache / "built-with", ["bin/rustc", "bin/cargo", "lib/rustlib/src/rust/library"])
        self.entries = {"id": "abc", "rust-route": "rustup", "rust": "built-with", "rustc-dev": ""}
        self.entries["cuda"] = make(folder / "cuda", CUDA)
        self.entries["llvm"] = make(
            folder / "llvm", ["bin/llc", f"lib/libLLVM.so.{LLVM}.1", "lib/libMLIR.so.1"]
        )
        self.lacks()

    def lacks(self, *keys):
        self.entries |= dict.fromkeys(keys, "/nowhere")
        (self.share / "toolchain.json").write_text(json.dumps(self.entries))

    def install(self):
        """Returns the roots that have been recorded."""
        runtime.Installer(self.share).install()
        record = json.loads(self.record.read_text()) if self.record.exists() else {}
        return {key: Path(path) for key, path in record.items() if key not in ("format", "version")}

    def run_script(self, *check):
        command = ["/bin/sh", self.share / "setup/dev/install-tools", self.share, *check]
        return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def tree(tmp_path, cache, commands):
    commands.fake("cc")
    commands.fake("sudo")
    yield Tree(tmp_path, cache)
    assert commands.calls("sudo") == []


def offer_llvm(repository):
    libraries = [f"usr/lib/llvm-{LLVM}/lib/libMLIR.so.1", f"usr/lib/x86_64-linux-gnu/libLLVM.so.{LLVM}.1"]
    repository.offer(f"libmlir-{LLVM}", dict.fromkeys(libraries, ""))
    repository.offer(f"llvm-{LLVM}", {f"usr/lib/llvm-{LLVM}/bin/llc": WORKS})


def test_nothing_is_fetched_when_nothing_is_missing(tree):
    assert tree.install() == {}


def test_a_bare_machine_gets_llvm_rust_and_a_linker(tree, repository, commands, capsys):
    offer_llvm(repository)
    repository.offer("rustup", {"usr/bin/rustup": RUSTUP})
    repository.offer("gcc", {"usr/bin/gcc": "#!/bin/sh\necho unpacked gcc"})
    repository.offer("libc6-dev")
    commands.fake("cc", "exit 1")
    tree.lacks("llvm", "rust")
    roots = tree.install()
    assert "error" not in capsys.readouterr().err
    assert sorted(roots) == ["llvm", "rust"]
    assert (roots["llvm"] / "bin/llc").is_file()
    assert (roots["llvm"] / f"lib/libLLVM.so.{LLVM}.1").is_file()
    assert "rust-src" in (roots["rust"] / "arguments").read_text()
    assert "rustc-dev" not in (roots["rust"] / "arguments").read_text()
    assert subprocess.check_output([roots["rust"] / "bin/cc"]) == b"unpacked gcc\n"

    assert tree.install() == roots
    assert capsys.readouterr().err == ""
    damaged = [roots["llvm"] / "bin/llc", roots["rust"] / "bin/cargo"]
    for path in damaged:
        path.unlink()
    assert tree.install() == roots
    assert all(path.exists() for path in damaged)


def test_one_failure_does_not_stop_the_rest(tree, repository, commands, capsys):
    commands.fake("rustup", RUSTUP)
    tree.lacks("llvm", "rust")
    assert list(tree.install()) == ["rust"]
    assert "cannot fetch LLVM: apt cannot supply" in capsys.readouterr().err


def test_a_rust_that_the_exporter_does_not_link_is_replaced(tree, commands, cache, tmp_path):
    commands.fake("rustup", RUSTUP)
    make(tmp_path, ["libexec/oxide-pipeline/oxide-mir-export"])
    (tmp_path / "libexec/oxide-pipeline/oxide-mir-export").write_bytes(b"\0librustc_driver-4d.so\0")
    make(cache / "built-with", ["lib/librustc_driver-4d.so"])
    assert tree.install() == {}
    (cache / "built-with/lib/librustc_driver-4d.so").rename(cache / "built-with/lib/librustc_driver-5e.so")
    assert list(tree.install()) == ["rust"]


def test_without_rustup_the_fix_is_given_and_no_other_rust_is_taken(tree, repository, capsys):
    tree.lacks("rust")
    assert tree.install() == {}
    assert "Install rustup, which needs no root" in capsys.readouterr().err


def test_a_tree_built_from_rusts_source_gets_that_route(tree, monkeypatch, tmp_path):
    monkeypatch.setenv("OXIDE_SKIP_PACKAGE_CHECK", "1")
    monkeypatch.setattr(rust_source, "ensure", lambda *_: (tmp_path / "debian", tmp_path / "crates"))
    tree.entries["rust-route"] = "source"
    tree.lacks("rustc-dev")
    assert tree.install() == {"rust": tmp_path / "debian", "rustc-dev": tmp_path / "crates"}


def test_cuda_comes_from_its_wheels(tree, pinned, monkeypatch, tmp_path):
    wheel = tmp_path / "tools-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for place in CUDA:
            archive.writestr(f"{pinned.cuda_tree}/{place}", WORKS)
        archive.writestr("tools-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tools\nVersion: 1\n")
        archive.writestr("tools-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr("tools-1.dist-info/RECORD", "")
    pins = dataclasses.replace(pinned, cuda_wheels={"tools==1": sha256(wheel.read_bytes()).hexdigest()})
    monkeypatch.setattr(runtime.pins, "load", lambda _: pins)
    # Making an environment takes seconds, and ours has pip.
    monkeypatch.setattr(wheels, "ensure_python", lambda *_: sys.executable)
    for name, value in {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": tmp_path, "OXIDE_SKIP_PACKAGE_CHECK": 1}.items():
        monkeypatch.setenv(name, str(value))
    tree.lacks("cuda")
    assert os.access(tree.install()["cuda"] / "bin/ptxas", os.X_OK)


def test_a_root_that_the_user_chose_is_not_replaced(tree, monkeypatch, capsys):
    monkeypatch.setenv("OXIDE_LLVM_ROOT", "/nowhere")
    assert tree.install() == {}
    assert "OXIDE_LLVM_ROOT names /nowhere" in capsys.readouterr().err


def test_a_damaged_record_is_removed(tree):
    tree.record.parent.mkdir()
    tree.record.write_text('{"llvm": ')
    assert tree.install() == {}


def test_the_check_follows_with_the_users_environment(tree, repository, commands):
    (commands.folder / "python3").symlink_to(sys.executable)
    offer_llvm(repository)
    tree.lacks("llvm")
    done = tree.run_script("/bin/sh", "-c", 'echo "$PATH"; exit 7')
    assert (done.returncode, done.stdout) == (7, f"{commands.folder}\n")
    assert "llvm" in json.loads(tree.record.read_text())


@pytest.fixture
def no_python(tree):
    """The script also tries the system's by its path."""
    (tree.share / "setup/dev").unlink()
    shutil.copytree(ROOT / "tools/dev", tree.share / "setup/dev", ignore=shutil.ignore_patterns("tests"))
    finder = tree.share / "setup/dev/python.sh"
    finder.write_text(finder.read_text().replace(" /usr/bin/python3;", ";"))


def test_a_missing_python_is_unpacked(tree, no_python, repository, commands):
    commands.real("realpath", "flock", "id", "awk", "mv")
    (commands.folder / "patchelf").unlink()
    commands.fake("patchelf")
    repository.offer("python3", {"usr/bin/python3": f'#!/bin/sh\nexec "{sys.executable}" "$@"'})
    assert tree.run_script("/bin/echo", "checked").stdout == "checked\n"
    assert tree.run_script("/bin/echo", "again").stderr == ""


def test_with_neither_python_nor_apt_the_fix_is_given(tree, no_python):
    done = tree.run_script("/bin/true")
    assert done.returncode == 1
    assert "needs Python 3.11 or later, and there is none\n  fix: put one on PATH" in done.stderr
