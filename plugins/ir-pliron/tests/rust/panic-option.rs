// `panic` follows `release` unless it is set, and a trap brings no formatting code with it.
// DEFINE: %{compile} = oxide-pipeline compile %s -o %t.ptx
// RUN: %{compile} && FileCheck %s --check-prefix=TRAP --implicit-check-not=.func < %t.ptx
// RUN: %{compile} --set release=false --set panic=trap && not grep __assertfail %t.ptx
// RUN: %{compile} --set release=false --set optix=true && not grep __assertfail %t.ptx
// RUN: %{compile} --set release=false && grep __assertfail %t.ptx
// RUN: not %{compile} --set optix=true --set panic=report 2>&1 | FileCheck %s --check-prefix=OPTIX

// TRAP: trap;
// OPTIX: `panic: report` does not go with `optix`
#[cuda_device::kernel]
fn first(out: &mut [u32]) {
    assert!(out[0] > 0, "{} is too small", out[0]);
    assert_eq!(out[1], out[2]);
}
