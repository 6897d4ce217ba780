// What is decided for each instance: dead blocks, facts about types, drops, and names of parameters.
// RUN: %{export} --set mir.source=%s
// RUN: %{show} | awk '/^function/ { own = / crate=instances / } own' > %t.txt
// RUN: FileCheck %s --input-file=%t.txt --implicit-check-not=item=never_called --implicit-check-not=kind=drop \
// RUN:   --implicit-check-not=core::intrinsics
#![feature(core_intrinsics)]
#![allow(internal_features)]

use core::intrinsics;

// CHECK: function {name=instances::cuda_oxide_kernel_all {{.*}} locals=[{type=<()>}, {type=<&mut usize> name=out}, {type=<usize> name=count}
pub fn cuda_oxide_kernel_all(out: &mut usize, count: usize) {
    let alias = count;
    *out = alias;
    facts::<u32>(7);
    choose::<false>();
}

// CHECK: function {name=instances::facts::<u32>
// CHECK-DAG: {constant={type=<bool> int=0}}} span=instances.rs:[[#@LINE+5]]
// CHECK-DAG: {constant={type=<usize> int=3}}} span=instances.rs:[[#@LINE+5]]
// CHECK-DAG: {kind=goto target={{[0-9]+}} span=instances.rs:[[#@LINE+5]]
// CHECK-DAG: {kind=abort failure={function=<core::panicking::panic> {{.*}} span=instances.rs:[[#@LINE+5]]
fn facts<T>(_dropped: T) {
    let _a = intrinsics::needs_drop::<T>();
    let _b = intrinsics::variant_count::<core::cmp::Ordering>();
    intrinsics::assert_zero_valid::<T>();
    intrinsics::assert_zero_valid::<&T>();
}

// CHECK: function {name=instances::choose::<false>
// CHECK-NOT: kind=switch
fn choose<const ON: bool>() {
    if const { ON } {
        never_called();
    }
}

fn never_called() {}
