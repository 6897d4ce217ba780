// A message that needs an operating system costs a debug build its reports, unless they were asked for.
// DEFINE: %{compile} = oxide-pipeline compile %s -o %t.ptx --set release=false
// RUN: %{compile} 2>&1 | grep 'so panics only trap'
// RUN: not grep __assertfail %t.ptx
// RUN: not %{compile} --set panic=report 2>&1 | FileCheck %s

// CHECK: error: a call to the undefined symbol `getpid`
// CHECK: only a panic's message needs this: set `panic: trap`
unsafe extern "C" {
    safe fn getpid() -> u32;
}

#[cuda_device::kernel]
fn positive(x: u32) {
    assert!(x > 0, "in {}", Pid);
}

struct Pid;

impl core::fmt::Display for Pid {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        getpid().fmt(f)
    }
}
