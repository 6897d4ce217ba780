// A barrier between two tests of one condition stays one barrier, also inside a helper that is not inlined.
// RUN: rm -rf %t && oxide-pipeline run %S/inputs/stages.yaml --set mir.source=%s --out %t
// RUN: FileCheck %s --check-prefix=IR < %t/llvm/module.ll
// RUN: grep -c bar.sync %t/llc/module.ptx | grep -x 2
// RUN: grep -c bar.sync %t/nvvm/module.ptx | grep -x 2
// RUN: grep -c 'call.uni' %t/llc/module.ptx | grep -x 1
// RUN: grep -c 'call.uni' %t/nvvm/module.ptx | grep -x 1

// IR: asm sideeffect "bar.sync 0;", "~{memory}"() #[[ATTRIBUTES:[0-9]+]]
// IR: attributes #[[ATTRIBUTES]] = { convergent

use cuda_device::{kernel, thread};

#[inline(always)]
fn around(out: *mut u32, barrier: impl Fn()) {
    let first = thread::threadIdx_x() == 0;
    if first {
        unsafe { out.write_volatile(1) };
    }
    barrier();
    if first {
        unsafe { out.write_volatile(2) };
    }
}

#[inline(never)]
fn helper() {
    thread::sync_threads();
}

#[kernel]
fn direct(out: *mut u32) {
    around(out, thread::sync_threads);
}

#[kernel]
fn through_a_helper(out: *mut u32) {
    around(out, helper);
}
