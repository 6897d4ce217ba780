// use_constant_memory_space moves immutable statics until 64 KB are full, and never a mutable one.
// RUN: rm -rf %t && oxide-pipeline run %S/inputs/stages.yaml --set mir.source=%s --out %t/on --set use_constant_memory_space=true
// RUN: FileCheck %s --check-prefix=ON < %t/on/llc/module.ptx
// RUN: FileCheck %s --check-prefix=ON < %t/on/nvvm/module.ptx
// RUN: oxide-pipeline run %S/inputs/stages.yaml --set mir.source=%s --out %t/off
// RUN: not grep '\.const' %t/off/llc/module.ptx %t/off/nvvm/module.ptx

// ON-DAG: .const {{.*}}SMALL
// ON-DAG: .const {{.*}}LARGE
// ON-DAG: .global {{.*}}TOO_MUCH
// ON-DAG: .global {{.*}}COUNTER
// ON-DAG: ld.const

use core::sync::atomic::{AtomicU32, Ordering};

const fn table<const N: usize>() -> [u32; N] {
    let mut table = [1; N];
    table[N / 2] = 2;
    table
}

static SMALL: [u32; 16] = table();
static LARGE: [u32; 10_000] = table();
static TOO_MUCH: [u32; 10_001] = table();
static COUNTER: AtomicU32 = AtomicU32::new(3);

#[cuda_device::kernel]
fn look_up(i: usize, out: &mut [u32]) {
    out[0] = SMALL[i % 16] + LARGE[i] + TOO_MUCH[i] + COUNTER.fetch_add(1, Ordering::Relaxed);
}
