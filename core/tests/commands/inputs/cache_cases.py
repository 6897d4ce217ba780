"""The stage cache, seen from the command line. Each case has its own engine tree, plugin and cache."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

BUILD = Path(os.environ["BUILD"])


class Kitchen:
    def __init__(self, root):
        self.root = root
        self.plugin = root / "tree/lib/oxide-pipeline/plugins/cacheable.so"
        self.library = self.plugin.parent.parent / "libword.so"
        self.program = root / "tree/bin/oxide-pipeline"
        for source, copy in [
            ("test-plugins/cache/cacheable.so", self.plugin),
            ("test-plugins/good/probe.so", self.plugin.with_name("probe.so")),
            ("test-plugins/libword.so", self.library),
            ("bin/oxide-pipeline", self.program),
        ]:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(BUILD / source, copy)
        (root / "cache").mkdir()
        self.env = {"OXIDE_CACHE_DIR": str(root / "cache")}

    def pass_for_shipped(self):
        """The engine loads no other plugin into itself."""
        self.plugin = self.plugin.rename(self.plugin.with_name("llvm-emit.so"))

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def config(self, options="", more="", name="c.yaml"):
        self.write(name, f"version: 1\nstages:\n  a: {{ use: recipe, with: {{ {options} }} }}\n{more}")

    def start(self, *words, **env):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "errors": "replace"}
        return subprocess.Popen([self.program, *words], cwd=self.root, env=self.env | env, **pipes)

    def command(self, *words, status=0, **env):
        process = self.start(*words, **env)
        self.out, self.err = process.communicate(timeout=120)
        assert process.returncode == status, self.err

    def run(self, *words, config="c.yaml", **env):
        """Returns why the stage `a` ran, or None for a hit."""
        self.command("run", config, "--explain", "--json", *words, **env)
        self.stages = {stage["label"]: stage for stage in json.loads(self.out)["stages"]}
        why = re.search(r"^a: runs because (.*)", self.err, re.M)
        assert self.stages["a"]["cached"] == (why is None) == ("] a: cached" in self.err)
        return why and why[1].replace(f"{self.root}/", "")

    def dish(self, label="a"):
        return Path(self.stages[label]["outputs"][0]["path"]).read_text()

    def records(self):
        return sorted(self.root.glob("cache/stages/*/*"))


@pytest.fixture
def k(tmp_path):
    return Kitchen(tmp_path.resolve())


def settle():
    """Files younger than this are never remembered by their stamps."""
    time.sleep(0.12)


def edit_unseen(path, old, new):
    """Keeps the size, the inode and the mtime."""
    before = path.stat()
    content = path.read_bytes()
    assert old in content
    with path.open("r+b") as file:
        file.write(content.replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_hit_gives_all_that_the_run_did(k):
    k.write("in", "flour")
    k.config("source: in, copy_to: copy, twist: warn")
    assert k.run() == "this is its first run"
    (k.root / "copy").unlink()
    (k.root / "oxide-out/c/a/dish").write_text("spoilt")
    k.write(
        "sub/d.yaml",
        "\n\n" + (k.root / "c.yaml").read_text().replace(": in", ": ../in").replace(": copy", ": ../copy"),
    )
    assert k.run("--out", "other", "--set", "a.timeout=50", config="sub/d.yaml") is None
    folder = k.root / "other/a"
    assert k.dish() == (k.root / "copy").read_text() == "flour"
    assert Path(k.stages["a"]["outputs"][0]["manifest"]).read_text() == "a manifest"
    assert (folder / "side/empty").is_dir() and os.access(folder / "side/script", os.X_OK)
    assert [message["level"] for message in k.stages["a"]["messages"]] == ["warning", "result"]
    assert re.search(rf"d\.yaml:5:\d+: warning: a: see {re.escape(str(folder))}/dish ", k.err)


def test_options_and_inputs(k):
    k.write("in", "one")
    k.config("source: in", "  b: { use: recipe, from: a }\n  c: { use: launcher, from: b }\n")
    k.run()
    assert k.run("--set", "a.padding=2") == "the option 'padding' changed from 0 to 2"
    assert k.stages["b"]["cached"], "its input has the same bytes"
    assert "c: runs because a stage that launches is never cached" in k.err
    assert k.run() is None
    edit_unseen(k.root / "in", b"one", b"two")
    assert k.run() == "the file in changed"
    assert "b: runs because the input 'a' changed" in k.err and k.dish("b") == "two"


def test_named_dependencies(k):
    k.write("big", "x" * 70_000 + "one")
    k.write("list/1", "")
    k.write("tool", "1")
    k.config("files: [big, later], tools: [tool], lists: [list], variables: [SALT, 'HERB_*']")
    settle()
    k.run()
    assert k.run() is None
    edit_unseen(k.root / "big", b"one", b"two")
    assert k.run() == "the file big changed" and k.dish().endswith("two")
    edit_unseen(k.root / "big", b"two", b"one")
    assert k.run() is None and k.dish().endswith("one")
    k.write("later", "")
    assert k.run() == "the file later is new"
    k.write("tool", "2")
    assert k.run() == "the tool tool changed"
    k.write("list/2", "")
    assert k.run() == "the list of files in list changed"
    k.write("list/2", "only names count")
    assert k.run(PEPPER="1") is None
    assert k.run(SALT="") == "the variable SALT is new"
    assert k.run(SALT="", HERB_A="a secret") == "the variable HERB_A is new"
    assert not any(b"a secret" in record.read_bytes() for record in k.records())


def test_equal_text_in_another_folder_is_other_work(k):
    for name in "xy":
        k.write(f"{name}/in", name)
        k.config("files: [in]", name=f"{name}/c.yaml")
        assert k.run(config=f"{name}/c.yaml") and k.dish() == name


def test_an_input_folder_counts_whole(k):
    k.write("crate/deep/file", "one")
    k.config("source: crate")
    k.run()
    assert k.run() is None
    k.write("crate/deep/file", "two")
    assert k.run() == "the file crate/deep/file changed"
    (k.root / "crate/deep/loop").symlink_to("..")
    assert "is a link to a folder that holds it" in k.run()


def test_the_plugin_and_its_libraries(k):
    k.config("twist: library")
    settle()
    k.run()
    assert k.run() is None
    edit_unseen(k.library, b"vanilla", b"caramel")
    assert re.fullmatch("the library .*libword.so changed", k.run()) and k.dish() == "caramel"
    settle()
    assert k.run() is None
    nearer = k.plugin.parent / "near/libword.so"
    nearer.parent.mkdir()
    shutil.copy(BUILD / "test-plugins/libword.so", nearer)
    assert "near/libword.so is new" in k.run() and k.dish() == "vanilla"
    edit_unseen(k.plugin, b"RECIPE_EDITS", b"RECIPE_EXITS")
    assert k.run() == "the plugin cacheable.so changed"


def test_the_libraries_of_a_tool(k):
    (k.root / "tools/bin").mkdir(parents=True)
    shutil.copy(k.plugin, k.root / "tools/bin/tool")
    shutil.copy(k.library, k.root / "tools")
    k.config("tools: [tools/bin/tool]")
    k.run()
    edit_unseen(k.root / "tools/libword.so", b"vanilla", b"caramel")
    assert k.run() == "the library tools/bin/../libword.so changed"
    (k.root / "tools/bin/tool").write_text("a script")
    assert k.run().startswith("the tool tools/bin/tool changed, and the library ")


def test_only_a_silent_check_of_closed_options_is_remembered(k):
    log = k.root / "loads"
    k.config(more="  b: { use: picky }\n")
    k.write("in", "good")
    settle()
    k.run()
    assert k.run(RECIPE_LOADS=str(log)) is None and not log.exists()
    for _ in range(2):
        k.command("check", "c.yaml", "--set", "mood=cross", status=2)
        k.command("check", "c.yaml", "--set", "mood=wary")
        assert "warning: b: hmm" in k.err
    k.run("--set", "b.source=in")
    k.write("in", "bad")
    k.command("check", "c.yaml", "--set", "b.source=in", status=2)


def test_a_plugin_is_loaded_only_when_it_is_called(k):
    k.pass_for_shipped()
    log = k.root / "loads"
    k.env["RECIPE_LOADS"] = str(log)
    k.config(more="  b: { use: recipe, from: a }\n")
    settle()
    k.command("stages", "recipe")
    described = k.out
    k.command("stages", "recipe")
    assert k.out == described
    k.run()
    assert k.run() is None
    assert log.read_text() == "loaded\n" * 2, "once to be read, and once for both workers"
    k.library.unlink()
    k.command("run", "c.yaml", status=2)
    assert re.search("ignoring the plugin .*llvm-emit.so: cannot find libword.so", k.err)


def test_a_plugin_is_loaded_while_an_earlier_stage_misses(k):
    k.pass_for_shipped()
    shutil.copy(BUILD / "lib/oxide-pipeline/plugins/exec.so", k.plugin.parent)
    wait = "[/bin/sh, -c, 'until test -e loads; do /bin/sleep 0.01; done']"
    first = f"{{ use: exec, with: {{ command: {wait}, kind: text, inputs: [], timeout: 60 }} }}"
    k.write("c.yaml", f"version: 1\nstages:\n  a: {first}\n  b: {{ use: recipe, from: a }}\n")
    settle()
    k.command("stages", "recipe")
    log = k.root / "loads"
    k.run(RECIPE_LOADS=str(log))
    assert log.read_text() == "loaded\n"


@pytest.mark.parametrize("options", ["files: [in]", "source: in"])
def test_an_edit_during_the_run(k, options):
    k.write("in", "old")
    k.config(options)
    k.run(RECIPE_EDITS="in")
    assert re.search("a: not stored, because .*/in changed during the run", k.err)
    assert k.run() and k.dish() == "edited\n"


@pytest.mark.parametrize("meddling", ["RECIPE_EDITS", "RECIPE_REMOVES"])
def test_a_copy_that_another_run_touched(k, meddling):
    k.write("in", "flour")
    k.config("source: in, copy_to: copy")
    k.run(**{meddling: "copy"})
    assert k.run().startswith("its last run was not stored: copy is no")
    assert (k.root / "copy").read_text() == "flour"


def test_a_folder_swapped_during_the_run(k):
    k.write("src/in", "old")
    k.write("new/in", "new")
    k.config("files: [src/in]")
    k.run(RECIPE_SWAPS="src")
    assert k.run() == "its last run was not stored: src changed during the run"
    assert k.dish() == "new"


def test_only_the_runs_own_paths_are_put_right(k):
    k.config("twist: warn")
    k.run("--out", ".")
    assert k.run("--out", "other") is None
    assert f"see {k.root}/other/a/dish for {k.root}/a.rs " in k.err


def test_a_removal_during_the_run(k):
    k.write("in", "old")
    k.config("files: [in]")
    k.run(RECIPE_REMOVES="in")
    assert k.run() and k.dish() == ""


@pytest.mark.parametrize(
    ("options", "status", "why"),
    [
        ("twist: unknown", 0, "it depends on the weather"),
        ("twist: fail", 1, "it failed"),
        ("twist: mismatch", 1, "it failed"),
        ("copy_to: /dev/null", 0, "/dev/null is not a plain file"),
    ],
)
def test_what_is_not_stored(k, options, status, why):
    k.config(options)
    k.run(status=status)
    assert k.run(status=status) == f"its last run was not stored: {why}"


def test_an_output_that_holds_its_own_path(k):
    k.config("twist: place")
    k.run()
    assert k.run() is None
    assert "the output folder" in k.run("--out", "other") and "/other/" in k.dish()


def test_any_damage_heals(k):
    k.write("in", "flour")
    k.config("source: in")
    settle()
    k.run()
    reasons = set()
    for record in k.records():
        content = record.read_bytes()
        for damaged in (content[:-1] + b"?", b"", None):
            record.unlink()
            if damaged is not None:
                record.write_bytes(damaged)
            reasons.add(k.run())
            assert k.dish() == "flour" and record.exists()
    assert {"its cache entry is damaged", "its cache entry has been dropped"} < reasons
    assert {"the cache's copy of dish is damaged", "the cache's copy of dish has been dropped"} < reasons
    for record in k.root.glob("cache/digests/*/*"):
        record.write_bytes(record.read_bytes()[:-1] + b"?")
    assert k.run() is None


def test_the_least_recently_used_go(k):
    k.config()
    k.env["OXIDE_CACHE_SIZE"] = "400K"
    k.run()
    for size in range(50_000, 50_012):
        k.run("--set", f"a.padding={size}")
        assert k.run() is None
        assert sum(record.stat().st_size for record in k.records()) <= 400 * 1024
    assert k.run("--set", "a.padding=50011") is None
    assert k.run("--set", "a.padding=50000")
    k.run("--set", "a.padding=300000")
    assert "over half of OXIDE_CACHE_SIZE" in k.err
    k.command("run", "c.yaml", status=2, OXIDE_CACHE_SIZE="lots")
    assert "OXIDE_CACHE_SIZE cannot be 'lots'" in k.err


def test_concurrent_and_killed_runs(k):
    k.write("in", "flour")
    k.config("source: in", "  b: { use: recipe, from: a }\n")
    k.env["OXIDE_CACHE_SIZE"] = "200K"
    runs = [
        k.start("run", "c.yaml", "--out", f"o{i}", "--set", f"padding={30_000 + i % 6}") for i in range(12)
    ]
    for i, run in enumerate(runs):
        if i % 3 == 1:
            run.kill()
    for i, run in enumerate(runs):
        out, err = run.communicate(timeout=120)
        if i % 3 != 1:
            assert run.returncode == 0 and "b made <flour>" in out and "warning" not in err
            assert (k.root / f"o{i}/b/side/script").stat().st_size == 30_000 + i % 6
    k.run()
    assert k.run() is None


def test_a_cache_that_cannot_be_written(k):
    k.config(more="  b: { use: recipe, from: a }\n")
    (k.root / "cache").rmdir()
    k.write("cache", "a file")
    k.run()
    assert k.err.count("warning: results are not being cached") == 1


def test_switches_and_the_command(k):
    k.config()
    assert k.run("--no-cache") == k.run(OXIDE_STAGE_CACHE="off") == "the cache is off"
    assert k.run(OXIDE_STAGE_CACHE="elsewhere") and not k.records()
    assert k.run(OXIDE_STAGE_CACHE="elsewhere") is None
    k.run()
    assert k.run("--no-cache")
    k.command("cache")
    assert re.match(
        rf"stage results: \d+ KiB of 2 GiB, {len(k.records())} files, in .*/cache/stages\n", k.out
    )
    k.write("cache/frontend-mir/sysroot", "")
    k.write("cache/stages/a/mine", "")
    k.command("cache", "--clear")
    assert (
        k.records() == [k.root / "cache/stages/a/mine"] and (k.root / "cache/frontend-mir/sysroot").exists()
    )
    assert k.run() == "this is its first run"
