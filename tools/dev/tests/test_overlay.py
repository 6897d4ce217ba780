"""Set-up without root, with the real apt, dpkg and patchelf."""

import os
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

from dev import build, debian, overlay, rust_source, wheels
from dev.process import DevError
from dev.rust import Rust
from dev.toolchain import Toolchain

LIBRARIES = "usr/lib/x86_64-linux-gnu"


def printed(*command):
    """With no environment: an overlay's programs need none."""
    return subprocess.run(command, env={}, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def compiled(commands, tmp_path):
    def compile_c(name, source, *flags):
        command = ["cc", "-xc", "-", "-o", name, "-L.", *flags]
        subprocess.run(
            command, input=source.encode(), cwd=tmp_path, env={"PATH": commands.real_path}, check=True
        )
        return (tmp_path / name).read_bytes()

    return compile_c


def test_unpacked_packages_work_as_if_installed(repository, compiled, cache, tmp_path):
    inner = compiled("libinner.so", "int inner(void) { return 40; }", "-shared")
    outer = compiled(
        "libouter.so", "int inner(); int outer(void) { return inner() + 2; }", "-shared", "-linner"
    )
    main = '#include <stdio.h>\nint outer(); int main() { printf("%d", outer()); }'
    program = compiled("answer", main, "-louter", "-Wl,-rpath-link,.,-rpath,/usr/lib/answer")
    repository.offer("inner", {"lib/x86_64-linux-gnu/libinner.so": inner}, version="1:2")
    repository.offer("present", {"usr/share/present": ""})
    repository.installed("present")
    repository.offer("unrelated", {"usr/share/unrelated": ""})
    files = {
        "usr/lib/answer/libouter.so": outer,
        "usr/lib/answer/answer": program,
        "usr/bin/answer": Path("/usr/lib/answer/answer"),
        "usr/bin/own-shell": Path("sh"),
        "usr/bin/script": "#! /usr/bin/own-shell\n. /etc/answer.d/word\n/usr/bin/answer /etc/hosts",
        "etc/answer.d/word": "word=!",
        "usr/lib/cmake/answer/AnswerConfig.cmake": 'set(P "/usr")\nset(L "m;/usr/lib/answer;${X}/usr/lib")',
    }
    repository.offer("answer", files, depends="inner, present")

    root = debian.ensure(["answer", "present"])
    assert root.parent == cache
    assert sorted((root / "packages.txt").read_text().split()) == ["answer", "inner"]
    assert printed(shutil.which("answer")) == "42"
    assert (root / "usr/include/stdio.h").samefile("/usr/include/stdio.h")
    config = (root / "usr/lib/cmake/answer/AnswerConfig.cmake").read_text()
    assert config == f'set(P "{root}/usr")\nset(L "m;{root}/usr/lib/answer;${{X}}/usr/lib")'
    script = (root / "usr/bin/script").read_text()
    assert f". {root}/etc/answer.d/word\n{root}/usr/bin/answer /etc/hosts" in script
    assert not (repository.folder / "hook-ran").exists()
    assert not any((repository.folder / "empty").iterdir())

    # A later overlay takes what it can from this one.
    user = compiled("user", main.replace("outer", "inner"), "-linner")
    repository.offer(
        "user", {"usr/bin/user": user, "usr/bin/hello": "#!/usr/bin/own-shell\necho hello"}, "inner"
    )
    assert debian.ensure(["answer"], root) == root
    above = debian.ensure(["user"], root)
    assert printed(above / "usr/bin/user") == "40"
    assert printed(above / "usr/bin/hello") == "hello\n"
    assert (above / LIBRARIES / "libinner.so").samefile(root / LIBRARIES / "libinner.so")

    # So does Debian's Rust, which is unpacked apart.
    rust = cache / "rust"
    (tmp_path / "libouter.so").rename(tmp_path / "librustc_driver.so")
    rustc = compiled("rustc", main, "-lrustc_driver", "-Wl,-rpath-link,.")
    for place, content in {"bin/rustc": rustc, "lib/librustc_driver.so": outer}.items():
        (rust / place).parent.mkdir(parents=True)
        (rust / place).write_bytes(content)
        (rust / place).chmod(0o755)
    rust_source.lend_libraries(above, rust)
    assert printed(rust / "bin/rustc") == "42"


def test_sudo_is_never_asked_on_the_cache_route_or_once_unpacked(repository, commands, monkeypatch):
    commands.fake("sudo")
    repository.offer("tool", {"usr/bin/tool": ""})
    monkeypatch.setenv("OXIDE_PACKAGE_ROUTE", "cache")
    root = debian.ensure(["tool"])
    assert (root / "usr/bin/tool").is_file()
    monkeypatch.delenv("OXIDE_PACKAGE_ROUTE")
    repository.archive("tool").unlink()
    assert debian.ensure(["tool"]) == root
    assert commands.calls("sudo") == []


def test_an_interrupted_download_resumes(repository, tmp_path):
    repository.offer("first", {"usr/share/first": "1"})
    repository.offer("second", {"usr/share/second": "2"}, depends="first")
    repository.archive("second").rename(tmp_path / "held")
    with pytest.raises(DevError, match="download"):
        debian.ensure(["second"])
    (tmp_path / "held").rename(repository.archive("second"))
    repository.archive("first").unlink()
    root = debian.ensure(["second"])
    assert [(root / "usr/share" / name).read_text() for name in ("first", "second")] == ["1", "2"]


def test_compilers_look_in_the_overlay_and_the_c_library_stays_the_systems(repository):
    repository.installed("libc6", "1")
    repository.offer("libc6", {f"{LIBRARIES}/libc.so.6": ""}, version="2")
    files = {"usr/bin/gcc": '#!/bin/sh\necho "$@"', "usr/lib/llvm-0/bin/clang": ""}
    repository.offer("gcc", files, depends="libc6 (= 2)")
    repository.offer("tool")
    root = debian.ensure(["gcc"])
    debian.ensure(["tool"], root)
    assert printed(shutil.which("cc"), "a.c") == f"--sysroot={root} a.c\n"
    assert (root / "usr/lib/llvm-0/bin/clang++.cfg").read_text() == f"'--sysroot={root}'\n"
    assert (root / LIBRARIES / "libc.so.6").samefile(f"/{LIBRARIES}/libc.so.6")


def test_an_environment_imports_unpacked_modules(repository, tmp_path):
    repository.offer("python3-word", {"usr/lib/python3/dist-packages/word.py": "print('unpacked')"})
    venv.create(tmp_path / "venv", symlinks=True)
    wheels.lend_modules(debian.ensure(["python3-word"]), tmp_path / "venv/bin/python")
    assert printed(tmp_path / "venv/bin/python", "-Bc", "import word") == "unpacked\n"


def test_an_unknown_package_is_named(repository):
    with pytest.raises(DevError, match=r"(?s)apt cannot supply: nothing\n.*docs/setup.md"):
        debian.ensure(["nothing"])


def test_certificates_are_bundled_for_a_system_that_has_none(tmp_path, monkeypatch):
    (tmp_path / "new/usr/share/ca-certificates").mkdir(parents=True)
    for name in "AB":
        (tmp_path / "new/usr/share/ca-certificates" / f"{name}.crt").write_text(name)
    monkeypatch.setattr(overlay, "SYSTEM", tmp_path / "bare")
    monkeypatch.setattr(os, "environ", {"PATH": "", "PIP_CERT": "the user's"})
    overlay.repair(tmp_path / "new", tmp_path / "bare")
    overlay.activate(tmp_path / "new")
    assert Path(os.environ["SSL_CERT_FILE"]).read_text() == "A\nB"
    assert os.environ["PIP_CERT"] == "the user's"


def test_only_an_overlay_changes_cmakes_settings(pinned, tmp_path):
    def settings(system):
        return build.definitions(
            tmp_path, Toolchain(pinned, tmp_path, tmp_path, tmp_path, Rust(tmp_path), system)
        )

    usual, unpacked = settings(Path("/")), settings(tmp_path)
    assert usual["OXIDE_LLVM_ROOT"] == f"/usr/lib/llvm-{pinned.llvm_major}"
    assert dict(unpacked.items() - usual.items()) == {
        "OXIDE_LLVM_ROOT": f"{tmp_path}{usual['OXIDE_LLVM_ROOT']}",
        "CMAKE_PREFIX_PATH": f"{tmp_path}/usr",
        "CMAKE_SYSROOT_COMPILE": str(tmp_path),
    }
