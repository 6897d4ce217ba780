// The manifest and both backends agree on every parameter, and the dumped mir dialect can be read back.
// RUN: rm -rf %t && oxide-pipeline run %S/inputs/stages.yaml --set mir.source=%s --out %t
// RUN: FileCheck %s --check-prefix=PTX < %t/llc/module.ptx
// RUN: FileCheck %s --check-prefix=PTX < %t/nvvm/module.ptx
// RUN: %{python} %S/inputs/slots.py %t/nvvm/module.ptx.manifest.json | FileCheck %s
// RUN: oxide-opt %t/ir/manifest.mir.mlir -mir-lower -o %t/again.mlir
// RUN: oxide-opt %t/ir/manifest.mlir | diff - %t/again.mlir

use cuda_device::{DisjointSlice, kernel};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Wide(u8);

// CHECK-DAG: parameters fixed stack: input=8/8,8/8 nothing= wide=16/16 big=16/16 flag=1/1 out=8/8,8/8
// PTX-LABEL: .entry parameters(
// PTX-NEXT: .param .u64 {{.*}}_0,
// PTX-NEXT: .param .u64 {{.*}}_1,
// PTX-NEXT: .param .align 16 .b8 {{.*}}_2[16],
// PTX-NEXT: .param .align 16 .b8 {{.*}}_3[16],
// PTX-NEXT: .param .u8 {{.*}}_4,
// PTX-NEXT: .param .u64 {{.*}}_5,
// PTX-NEXT: .param .u64 {{.*}}_6{{$}}
#[kernel]
fn parameters(input: &[u8], nothing: (), wide: Wide, big: u128, flag: bool, mut out: DisjointSlice<u8>) {
    let () = nothing;
    if let Some((out, _)) = out.get_mut_indexed() {
        *out = input[0] ^ wide.0 ^ (big >> 100) as u8 ^ u8::from(flag);
    }
}

fn depth(n: u32) -> u32 {
    if n < 2 { n } else { depth(n - 1) ^ depth(n - 2) }
}

// CHECK-DAG: recursive dynamic stack: n=8/8,8/8
#[kernel]
fn recursive(n: &mut [u32]) {
    n[0] = depth(n[0]);
}

// CHECK-DAG: indirect dynamic stack: n=8/8,8/8
#[kernel]
fn indirect(n: &mut [u32]) {
    n[0] = [u32::isqrt, u32::swap_bytes][n[0] as usize](n[0]);
}
