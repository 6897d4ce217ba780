// A kernel read for the host's target, with `std`, compiles through both backends and ptxas.
// RUN: rm -rf %t && oxide-pipeline run %S/inputs/stages.yaml --set mir.source=%s --set mir.target=host --out %t
// RUN: grep -q '"target": *"x86_64-' %t/mir/host_target.mir.json
// RUN: FileCheck %s < %t/llc/module.ptx
// RUN: FileCheck %s < %t/nvvm/module.ptx

// CHECK: .entry waves(
// CHECK-DAG: %tid.x
// CHECK-DAG: sqrt.rn.f32
// CHECK-DAG: trap;

extern crate std;

use cuda_device::{DisjointSlice, kernel};

#[kernel]
fn waves(text: &[u8], samples: &[f32], mut out: DisjointSlice<f32>) {
    // from_utf8 is neither generic nor inline, so the prebuilt `core` has no MIR for it.
    let scale = std::str::from_utf8(text).unwrap().len() as f32;
    if let Some((out, index)) = out.get_mut_indexed() {
        *out = samples[index.get()..].iter().map(|x| x.tanh()).sum::<f32>().sqrt() * scale;
    }
}
