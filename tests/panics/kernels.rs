//! The kernels that panic. Those after the first have no native twin.

use alloc::vec::Vec;
use core::fmt;

use cuda_device::{debug, kernel, thread};

/// One thread panics while the rest of its block waits for it at a barrier.
#[kernel]
fn one_thread(case: usize, n: u32, out: &mut [u32]) {
    if (thread::blockIdx_x(), thread::blockIdx_y(), thread::threadIdx_x(), thread::threadIdx_y())
        == (2, 1, 5, 3)
    {
        out[0] = (crate::cases::CASES[case].1)(n);
    }
    thread::sync_threads();
}

/// Says `n` of one character, or panics again if `n` is 0.
struct Awkward(u32);

impl fmt::Display for Awkward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a\0b")?;
        if self.0 == 0 {
            panic!("inner");
        }
        (0..self.0).try_for_each(|_| f.write_str("é"))
    }
}

#[kernel]
fn every_thread(case: usize, n: u32, out: &mut [u32]) {
    match case {
        0 => panic!("{} says so", thread::threadIdx_x()),
        1 => panic!("{}", Awkward(n)),
        2 => out[0] = core::hint::black_box(Vec::<u8>::with_capacity(n as usize)).len() as u32,
        #[expect(invalid_value)]
        3 => out[0] = *unsafe { core::mem::zeroed::<&u32>() },
        _ => debug::trap(),
    }
}
