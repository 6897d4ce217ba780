// `std` has a way of its own into a panic, which is reported too.
// RUN: not %{launch} --set target=host --set kernel=payload 2>&1 | FileCheck %s
extern crate std;

#[cuda_device::kernel]
fn payload(out: &mut [u32]) {
    // CHECK: llc: `payload` panicked at {{.*}}std-payload.rs:[[#@LINE+3]], in block (0, 0, 0), thread (0, 0, 0):
    // CHECK-NEXT: plain words
    if out[0] != 7 {
        std::panic::panic_any("plain words");
    }
}
