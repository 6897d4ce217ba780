// RUN: not oxide-pipeline compile %s -o %t.ptx 2>&1 | FileCheck %s
// CHECK: fix: kernels are `no_std`: use `core::`

#[cuda_device::kernel]
fn larger(out: &mut [u32]) {
    out[0] = std::cmp::max(out[0], out[1]);
}
