"""Writes a module with a kernel for each way to say `%v >= %k`, and a config that launches them."""

import json
import sys
from pathlib import Path

BRANCH = "\nbr i1 %c, label %latch, label %exit"
TESTS = {
    "plain": "%c = icmp uge i32 %v, %k" + BRANCH,
    "by_max": "%m = call i32 @llvm.umax.i32(i32 %v, i32 %k)\n%c = icmp eq i32 %m, %v" + BRANCH,
    "saturated": "%m = call i32 @llvm.usub.sat.i32(i32 %k, i32 %v)\n%c = icmp eq i32 %m, 0" + BRANCH,
    "three_way": "%m = call i8 @llvm.ucmp.i8.i32(i32 %v, i32 %k)\n%c = icmp ne i8 %m, -1" + BRANCH,
    "flag": "%u = icmp ult i32 %v, %k\n%m = zext i1 %u to i8\n%c = icmp eq i8 %m, 0" + BRANCH,
    "widened": "%a = zext i32 %v to i64\n%b = zext i32 %k to i64\n%m = sub i64 %a, %b\n"
    "%c = icmp sgt i64 %m, -1" + BRANCH,
    "called": "%c = call i1 @at_least(i32 %v, i32 %k)" + BRANCH,
    "matched": "%m = call i8 @llvm.ucmp.i8.i32(i32 %v, i32 %k)\n"
    "switch i8 %m, label %latch [i8 -1, label %exit]",
}
KERNEL = """
define ptx_kernel void @{name}(ptr %out, i32 %k, i32 %n) {{
entry:
  br label %head
head:
  %v = phi i32 [%k, %entry], [%next_v, %latch]
  %i = phi i32 [0, %entry], [%next_i, %latch]
  {test}
latch:
  %next_v = add i32 %v, 1
  %next_i = add i32 %i, 1
  %more = icmp ult i32 %next_i, %n
  br i1 %more, label %head, label %exit
exit:
  %turns = phi i32 [%i, %head], [%next_i, %latch]
  store i32 %turns, ptr %out
  ret void
}}
"""
HELPER = "define internal i1 @at_least(i32 %a, i32 %b) {\n%c = icmp uge i32 %a, %b\nret i1 %c\n}\n"

U32 = {"name": "u32", "kind": "uint", "size": 4, "align": 4}
POINTER = {"name": "*mut u32", "kind": "pointer", "size": 8, "align": 8, "writable": True, "element": U32}
PARAMETERS = [
    {"name": name, "type": of, "slots": [{"offset": 0, "size": of["size"], "align": of["align"]}]}
    for name, of in (("out", POINTER), ("k", U32), ("n", U32))
]

folder = Path(sys.argv[1])
(folder / "loops.ll").write_text(HELPER + "".join(KERNEL.format(name=n, test=t) for n, t in TESTS.items()))
kernels = [{"name": name, "parameters": PARAMETERS} for name in TESTS]
manifest = {"format": "oxide-manifest", "version": 1, "arch": "sm_90", "kernels": kernels}
(folder / "loops.ll.manifest.json").write_text(json.dumps(manifest))
launches = [{"kernel": n, "threads": 1, "args": {"out": {"expect": [20]}, "k": 7, "n": 20}} for n in TESTS]
stages = {
    "in": {"use": "file", "with": {"path": "loops.ll", "kind": "llvm-ir"}},
    "llc": {"use": "ptx-llc", "from": "in"},
    "nvvm": {"use": "ptx-nvvm", "from": "in"},
    "launch": {
        "use": "runtime-launch",
        "from": ["llc", "nvvm"],
        "with": {"samples": 0, "launches": launches},
    },
}
(folder / "config.yaml").write_text(json.dumps({"version": 1, "stages": stages}))
