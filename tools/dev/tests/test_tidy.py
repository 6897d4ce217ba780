"""The verdict cache, with the real preprocessor and a fake clang-tidy that rejects the word BAD."""

import json
import subprocess

import pytest

from dev.lint import project_files
from dev.process import DevError
from dev.tidy import Tidy, Unit, read_units

FAKE = """case "$1" in --version) echo "LLVM version ${FAKE_VERSION:-1}"; exit;; esac
eval "$FAKE_MEANWHILE"
! grep BAD "$4" """


@pytest.fixture
def check(llvm_tool, request, tmp_path):
    clang = llvm_tool("clang++")
    commands = request.getfixturevalue("commands")
    commands.real("grep")
    commands.fake("tidy", FAKE)

    def run(checkout="one", flags="", only_including=()):
        root = tmp_path / checkout
        if not root.exists():
            root.mkdir()
            (root / "a.cpp").write_text('#include "a b.hpp"\n')
            for name in ("a b.hpp", "other.hpp", ".clang-tidy"):
                (root / name).touch()
        pch = "-Xclang -include-pch -Xclang absent.pch"
        command = f"{clang} -I{root} {flags} {pch} -o a.o -c {root}/a.cpp"
        entry = {"directory": str(root), "file": "a.cpp", "command": command}
        (root / "compile_commands.json").write_text(json.dumps([entry]))
        [unit] = read_units(root, [root / "a.cpp"])
        return Tidy("tidy", root, tmp_path / "verdicts").check(unit, only_including)[0]

    return run


def test_a_pass_is_remembered_even_in_another_checkout(check, tmp_path):
    assert check() == "passed"
    (tmp_path / "one/other.hpp").write_text("int unrelated;")
    assert check() == "unchanged"
    assert check("two") == "unchanged"


@pytest.mark.parametrize("name", ["a.cpp", "a b.hpp", ".clang-tidy"])
def test_an_edit_is_checked_again(check, tmp_path, name):
    check()
    with (tmp_path / "one" / name).open("a") as file:
        file.write("// even a comment, which could be a NOLINT\n")
    assert check() == "passed"


def test_new_flags_or_a_new_version_are_checked_again(check, monkeypatch):
    check()
    assert check(flags="-DX") == "passed"
    monkeypatch.setenv("FAKE_VERSION", "2")
    assert check() == "passed"


def test_a_failure_is_never_remembered(check, tmp_path):
    check()
    (tmp_path / "one/a.cpp").write_text("int BAD;")
    assert [check(), check()] == ["failed", "failed"]


def test_a_file_edited_during_the_check_is_not_remembered(check, tmp_path, monkeypatch):
    check()
    source = tmp_path / "one/a.cpp"
    source.write_text("int BAD;")
    monkeypatch.setenv("FAKE_MEANWHILE", f"echo > {source}")
    assert check() == "passed"
    monkeypatch.delenv("FAKE_MEANWHILE")
    source.write_text("int BAD;")
    assert check() == "failed"


def test_a_header_is_checked_through_its_includers(check, tmp_path):
    assert check(only_including=[tmp_path / "one/other.hpp"]) == "unrelated"
    assert check(only_including=[tmp_path / "one/a b.hpp"]) == "passed"


def test_a_precompiled_header_is_used_only_once_built(tmp_path):
    command = ["c++", "-Xclang", "-include-pch", "-Xclang", "h.pch", "a.cpp"]
    unit = Unit(tmp_path / "a.cpp", tmp_path, command)
    assert unit.database_entry()["arguments"] == ["c++", "a.cpp"]
    (tmp_path / "h.pch").touch()
    assert unit.database_entry()["arguments"] == command


def test_files_are_chosen_by_git_and_by_path(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (tmp_path / "src").mkdir()
    (tmp_path / ".gitignore").write_text("*.o")
    for name in ("src/new.cpp", "src/new.o", "top.cpp"):
        (tmp_path / name).touch()
    assert project_files(tmp_path, [tmp_path / "src"]) == [tmp_path / "src/new.cpp"]
    with pytest.raises(DevError, match="not a file or folder of this project"):
        project_files(tmp_path, [tmp_path / "typo.cpp"])
