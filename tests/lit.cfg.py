# ruff: noqa: F821
"""Settings for every lit suite.

Our programs and LLVM's are on PATH. Folders named `inputs` hold no tests. Kernels run on the GPU if there is
one, and else on the emulator. A test of what happens with no NVIDIA driver says `REQUIRES: no-driver`.
"""

import ctypes
import os
import sys

import lit.formats

# For the lit.local.cfg files that import tests/harness.
sys.dont_write_bytecode = True
sys.path.insert(0, f"{config.source_dir}/tests")

config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test", ".rs", ".mlir", ".ll"]
config.excludes = ["inputs"]

config.environment["PATH"] = os.pathsep.join(
    [f"{config.build_dir}/bin", f"{config.llvm_root}/bin", os.environ["PATH"]]
)
# lit empties the environment, but cargo and the driver need theirs.
for name, value in os.environ.items():
    if name in ("HOME", "XDG_CACHE_HOME", "OXIDE_CACHE_DIR") or name.upper().endswith("_PROXY"):
        config.environment[name] = value
    if name.startswith(("CARGO_", "SSL_", "CUDA_VISIBLE", "FONTCONFIG_")):
        config.environment[name] = value

# A stored result would test nothing, and thousands would push out the user's own.
config.environment["OXIDE_STAGE_CACHE"] = os.environ.get("OXIDE_STAGE_CACHE", "off")

config.substitutions += [
    ("%{root}", config.source_dir),
    ("%{build}", config.build_dir),
    ("%{cuda}", config.cuda_root),
    ("%{llvm}", config.llvm_root),
    ("%{rust}", config.rust_root),
    ("%{ptxas}", f"{config.cuda_root}/bin/ptxas"),
    ("%{python}", config.python),
    ("%{page}", f"{config.python} -B {config.source_dir}/tests/docs/run_page.py"),
]

if config.sanitize:
    config.available_features.add("sanitizers")

try:
    ctypes.CDLL("libcuda.so.1")
except OSError:
    config.available_features.add("no-driver")
