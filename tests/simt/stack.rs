//! Frames far larger than the driver's default stack, where ptxas cannot add them up.

use core::hint::black_box;

use cuda_device::{DisjointSlice, kernel};

/// `n * (n + 1) / 2`, by way of a 40 KB table.
#[inline(never)]
fn through_a_table(n: u32) -> u32 {
    let mut table = [0u32; 10_000];
    for i in 1..=n as usize {
        table[i] = table[i - 1] + i as u32;
    }
    black_box(&mut table)[n as usize]
}

#[inline(never)]
fn twice_through_a_table(n: u32) -> u32 {
    let mut table = [0u32; 10_000];
    table[n as usize] = black_box(through_a_table as fn(u32) -> u32)(n);
    2 * black_box(&mut table)[n as usize]
}

#[kernel]
fn large_frames(mut out: DisjointSlice<u32>) {
    if let Some((out, index)) = out.get_mut_indexed() {
        *out = black_box(twice_through_a_table as fn(u32) -> u32)(index.get() as u32);
    }
}

macro_rules! chain {
    ($last:ident) => {
        fn $last(n: u32) -> u32 {
            n
        }
    };
    ($name:ident $next:ident $($rest:ident)*) => {
        #[inline(never)]
        fn $name(n: u32) -> u32 {
            let mut table = [1u32; 450];
            black_box(&mut table);
            $next(n) + black_box(&mut table)[n as usize]
        }
        chain!($next $($rest)*);
    };
}

chain!(a b c d e f g h i j k l m);

/// Twelve frames that are large only together. In a debug build, a panic's report makes the calls a cycle.
#[kernel]
fn many_frames(n: u32, out: &mut [u32]) {
    out[0] = a(n);
}
