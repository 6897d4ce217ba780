// What cannot be compiled is an error at the user's line, with the way there from the kernel.
// RUN: not oxide-pipeline compile %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not="not supported"
// RUN: not test -e %t.ptx
#![feature(f128, core_intrinsics, thread_local, asm_experimental_arch)]

use cuda_device::{SharedArray, kernel};

unsafe extern "C" {
    fn getpid() -> u32;
    static errno: u32;
}

fn helper() -> u32 {
    // CHECK-DAG: error: a call to the undefined symbol `getpid` is not supported in a kernel
    // CHECK-DAG: --> {{.*}}unsupported.rs:[[#@LINE+3]]:14
    // CHECK-DAG: `{{.*}}undefined` at {{.*}}unsupported.rs:[[#@LINE+7]]:14
    // CHECK-DAG: `{{.*}}helper` at {{.*}}unsupported.rs:[[#@LINE+1]]:14
    unsafe { getpid() }
}

#[kernel]
fn undefined(out: &mut [u32]) {
    out[0] = helper();
}

#[kernel]
fn quad(out: &mut [f128]) {
    // CHECK-DAG: error: `sin` of an `f128` is not supported in a kernel
    // CHECK-DAG: --> {{.*}}unsupported.rs:[[#@LINE+1]]:14
    out[0] = core::intrinsics::sinf128(out[0]);
}

#[kernel]
fn foreign_static(out: &mut [u32]) {
    // CHECK-DAG: error: the extern static `errno` is not supported in a kernel
    // CHECK-DAG: --> {{.*}}unsupported.rs:[[#@LINE+2]]:23
    // CHECK-DAG: help: define it in Rust with `#[unsafe(no_mangle)]`, or pass its value
    out[0] = unsafe { errno };
}

#[thread_local]
static MINE: core::cell::Cell<u32> = core::cell::Cell::new(1);

#[kernel]
fn per_thread(out: &mut [u32]) {
    // CHECK-DAG: error: the thread-local static `{{.*}}MINE` is not supported in a kernel
    // CHECK-DAG: --> {{.*}}unsupported.rs:[[#@LINE+2]]:14
    // CHECK-DAG: help: use a local variable
    out[0] = MINE.get();
}

#[unsafe(naked)]
extern "C" fn bare() {
    // CHECK-DAG: error: a naked function is not supported in a kernel
    // CHECK-DAG: --> {{.*}}unsupported.rs:[[#@LINE+1]]:5
    core::arch::naked_asm!("ret;")
}

#[kernel]
fn naked() {
    bare();
}

// CHECK-DAG: error: an initial value for the shared-memory static `{{.*}}MIXED` is not supported in a kernel
static mut MIXED: (u32, SharedArray<u32, 4>) = (1, SharedArray::UNINIT);

#[kernel]
fn initialized_shared(out: &mut [u32]) {
    out[0] = unsafe { MIXED.0 };
}

// A panic's message is never built, so what only it needs is no error.
struct Pid;
impl core::fmt::Display for Pid {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        unsafe { getpid() }.fmt(f)
    }
}

#[kernel]
fn only_in_a_message(x: u32) {
    assert!(x > 0, "{Pid}");
}
