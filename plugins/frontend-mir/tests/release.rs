// Overflow checks and debug assertions follow `release`, also inside `core`.
// RUN: %{export} --set mir.source=%s
// RUN: %{show} | FileCheck %s --implicit-check-not=check=overflow --implicit-check-not=panic_impl
// RUN: %{export} --set mir.source=%s --set mir.release=false
// RUN: %{show} | FileCheck %s --check-prefixes=CHECK,DEBUG

// CHECK: kernel {name=sum
pub fn cuda_oxide_kernel_sum(out: &mut u32, a: u32) {
    // DEBUG-DAG: check=overflow {{.*}} span=release.rs:[[#@LINE+1]]:12
    *out = a + 1;
    // DEBUG-DAG: check=overflow {{.*}} span=arith.rs
    *out = core::ops::Mul::mul(*out, a);
    // The span is the macro's call.
    // DEBUG-DAG: callee={function=<core::panicking::panic>} {{.*}} span=release.rs:[[#@LINE+1]]:5
    debug_assert!(a > 0);
    // DEBUG-DAG: function {name={{.*}}from_size_align_unchecked::precondition_check
    let _layout = unsafe { core::alloc::Layout::from_size_align_unchecked(4, 4) };
}
