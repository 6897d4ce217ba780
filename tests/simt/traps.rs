//! Each kernel gives 7 if `n` is 3, and must fail if `n` is 4. Without its check, nothing would fault.

use cuda_device::{SharedArray, debug, kernel};

#[kernel]
fn out_of_bounds(n: u32, out: &mut [u32]) {
    out[0] = out[..4][n as usize] + 7;
}

#[kernel]
fn shared_out_of_bounds(n: u32, out: &mut [u32]) {
    static mut CELLS: SharedArray<u32, 4> = SharedArray::UNINIT;
    unsafe {
        CELLS[n as usize] = 7;
        out[0] = CELLS[n as usize];
    }
}

#[kernel]
fn unwrap_none(n: u32, out: &mut [u32]) {
    out[0] = (n < 4).then_some(7).unwrap();
}

#[kernel]
fn divide_by_zero(n: u32, out: &mut [u32]) {
    out[0] = 7 / (4 - n);
}

/// The panic is the only effect of a call whose result is unused.
#[kernel]
fn unused_check(n: u32, out: &mut [u32]) {
    #[inline(never)]
    fn check(n: u32) -> u32 {
        assert!(n < 4, "{n} is too large");
        n
    }
    check(n);
    out[0] = 7;
}

#[kernel]
fn explicit_trap(n: u32, out: &mut [u32]) {
    if n == 4 {
        debug::trap();
    }
    out[0] = 7;
}
