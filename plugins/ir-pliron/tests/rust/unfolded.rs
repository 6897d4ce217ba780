// With the optimizer off, an `#[inline(always)]` method of constants still reaches both backends.
// RUN: oxide-pipeline compile %s -o %t.ptx --set release=false --set panic=trap --backend llc && FileCheck %s < %t.ptx
// RUN: oxide-pipeline compile %s -o %t.ptx --set release=false --set panic=trap --backend nvvm && FileCheck %s < %t.ptx

// CHECK-DAG: clz.b64
// CHECK-DAG: popc.b32
#[cuda_device::kernel]
fn counts(out: &mut [u32]) {
    out[0] = 0x0123_4567_89ab_cdef_u64.leading_zeros() + 0b1011_u32.count_ones();
}
