// A full heap says what to raise, and raising it helps.
// RUN: not %{launch} --set kernel=large 2>&1 | FileCheck %s
// RUN: %{launch} --set kernel=large --set heap=40000000
// RUN: not %{launch} --set kernel=large --set heap=0 2>&1 | grep '`heap_bytes` must be at least 1'

// CHECK: memory allocation of 16777216 bytes failed
// CHECK-NEXT: raise `heap_bytes`
#[cuda_device::kernel]
fn large(out: &mut [u8]) {
    let mut bytes = alloc::vec::Vec::with_capacity(16 << 20);
    bytes.push(7);
    out[0] = core::hint::black_box(bytes)[0];
}
