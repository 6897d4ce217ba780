# ruff: noqa: F821
"""Settings for every lit suite.

Our programs and LLVM's are on PATH. Folders named `inputs` hold no tests. A test that launches a kernel says
`REQUIRES: device`, and is reported as skipped where there is no NVIDIA driver.
"""

import ctypes
import os

import lit.formats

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
    if name.startswith(("CARGO_", "SSL_", "CUDA_VISIBLE")):
        config.environment[name] = value

config.substitutions += [
    ("%{root}", config.source_dir),
    ("%{build}", config.build_dir),
    ("%{cuda}", config.cuda_root),
    ("%{llvm}", config.llvm_root),
    ("%{rust}", config.rust_root),
    ("%{ptxas}", f"{config.cuda_root}/bin/ptxas"),
    ("%{python}", config.python),
]

try:
    ctypes.CDLL("libcuda.so.1")
    config.available_features.add("device")
except OSError:
    config.available_features.add("no-device")
