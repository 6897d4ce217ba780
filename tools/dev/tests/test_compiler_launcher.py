"""Real CMake, clang and ccache: a wrong hit here would be a wrong program."""

import shutil
import subprocess
import sys

import pytest

from dev import build, compiler_launcher

PROJECT = """cmake_minimum_required(VERSION 3.25)
project(Example CXX)
add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
add_executable(main main.cpp)
target_precompile_headers(main PRIVATE ${PROJECT_SOURCE_DIR}/pch.hpp)
"""
HEADER = """#pragma once
extern "C" int printf(const char*, ...);
constexpr const char* value = %s;
"""


def test_checkouts_share_objects_but_never_stale_ones(tmp_path, llvm_tool):
    if not shutil.which("ccache"):
        pytest.skip("ccache is not installed")

    def compile_and_run(name, value):
        root, cache = tmp_path / name, tmp_path / "ccache"
        if not root.exists():
            root.mkdir()
            (root / "CMakeLists.txt").write_text(PROJECT)
            (root / "main.cpp").write_text('int main() { printf("%s", value); }')
        (root / "pch.hpp").write_text(HEADER % value)
        settings = {
            "CMAKE_CXX_COMPILER": llvm_tool("clang++"),
            "CMAKE_CXX_COMPILER_LAUNCHER": f"{sys.executable};{compiler_launcher.__file__};{cache};{root}",
        }
        build.configure(root, root / "build", settings)
        build.ninja(root / "build", ["main"])
        table = subprocess.check_output(["ccache", "-d", cache, "--print-stats"], text=True)
        stats = dict(line.split("\t") for line in table.splitlines())
        hits = int(stats["direct_cache_hit"]) + int(stats["preprocessed_cache_hit"])
        return subprocess.check_output([root / "build/main"], text=True), hits

    assert compile_and_run("one", '"old"') == ("old", 0)
    shutil.rmtree(tmp_path / "one")
    assert compile_and_run("two", '"old"') == ("old", 1)
    dependencies = subprocess.check_output(["ninja", "-C", tmp_path / "two/build", "-t", "deps"], text=True)
    assert f"{tmp_path}/one" not in dependencies
    assert compile_and_run("two", '"new"') == ("new", 1)
    for name in ("two", "three"):
        assert compile_and_run(name, "__FILE__") == (f"{tmp_path}/{name}/pch.hpp", 1)


def test_only_paths_into_the_checkout_are_rewritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert compiler_launcher.relative(f"-I{tmp_path}/include", str(tmp_path)) == "-Iinclude"
    for kept in (f"{tmp_path}-other/a.hpp", f'-DROOT="{tmp_path}/data"'):
        assert compiler_launcher.relative(kept, str(tmp_path)) == kept
