// JumpThreading would clone the barrier into both arms.
// RUN: %{export} --set mir.source=%s
// RUN: %{show} | FileCheck %s
// CHECK: function {name=barrier::cuda_oxide_kernel_twice
// CHECK: callee={function=<barrier::cuda_oxide_intrinsic_barrier>}
// CHECK-NOT: callee=

// The control: with that pass on, rustc does clone it.
// RUN: env RUSTC_BOOTSTRAP=1 %{rust}/bin/rustc %s --crate-type=lib -O -Cpanic=abort -Zinline-mir=no --emit=mir -o - \
// RUN:   | FileCheck %s --check-prefix=STOCK
// STOCK-COUNT-2: = cuda_oxide_intrinsic_barrier()

fn cuda_oxide_intrinsic_barrier() {}

pub fn cuda_oxide_kernel_twice(out: &mut u32, first: bool) {
    if first {
        *out = 1;
    }
    cuda_oxide_intrinsic_barrier();
    if first {
        *out = 2;
    }
}
