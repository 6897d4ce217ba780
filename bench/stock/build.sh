#!/bin/sh
# Usage: build.sh ARCH OUTPUT.ptx
set -eu
cd "$(dirname "$0")"
export RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Ctarget-cpu=$1"
# cargo would not write the output again if it thought that nothing had changed.
cargo clean --quiet --release --target nvptx64-nvidia-cuda --package bench-stock
cargo rustc --quiet --release --target nvptx64-nvidia-cuda -Zbuild-std=core -- "--emit=asm=$2"
