//! A store through a scaled index with a negative term, and then a load from the same place.

use core::hint::black_box;

macro_rules! overwritten {
    ($x:expr; $($index:expr),*) => { digest!($({
        #[inline(never)]
        fn store_then_load(words: &mut [u64; 64], x: u64) -> u64 {
            let index: fn(isize) -> isize = $index;
            words[30] = 111;
            unsafe { *words.as_mut_ptr().wrapping_offset(index(x as isize)) = x };
            words[30]
        }
        store_then_load(black_box(&mut [0; 64]), $x)
    }),*) };
}

pub fn run(x: u64) -> u64 {
    overwritten!(x;
        |i| 32 + 2 * !(i & 15),
        |i| 34 + 4 * (-1 - (i & 7)),
        |i| 32 + 2 * (i | -16),
        |i| 32 + 2 * ((i & 15) ^ -8),
        |i| 32 + 2 * (i >> 60),
        |i| ((i >> 60) & (isize::MAX >> 2)) + 31
    )
}
