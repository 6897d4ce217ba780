//! The atomic types and methods that local_atomics.rs leaves out, and narrow ones in global memory.

use alloc::boxed::Box;
use core::hint::black_box;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use core::sync::atomic::*;

use crate::support::{fold, partner};

macro_rules! integers {
    ($x:expr, $y:expr; $($atomic:ident $type:ty),*) => { digest!($({
        let row = black_box(Box::new([1, $x as $type, $x as $type, 2].map($atomic::new)));
        let (a, y) = (&row[1 + $y as usize % 2], $y as $type);
        digest!(a.fetch_max(y, AcqRel), a.fetch_add(y, Relaxed), a.fetch_min(y, Release), a.fetch_nand(y, SeqCst),
            a.try_update(AcqRel, Acquire, |old| old.checked_sub(y)).ok(), fold(row.iter().map(|a| a.load(Acquire))))
    }),*) };
}

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    let bit = |n: u32| x >> n & 1 == 1;
    let flags = black_box(Box::new([0, 1, 2].map(|n| AtomicBool::new(bit(n)))));
    let flag = &flags[1];
    let mut values = [x, y, !x, !y];
    let start = values.as_mut_ptr();
    let pointer = black_box(Box::new(AtomicPtr::new(start)));
    pointer.fetch_ptr_add(x as usize % 4, Relaxed);
    pointer.fetch_or(y as usize % 4, Release);
    let tag = pointer.fetch_and(!3, AcqRel).addr() % 4;
    let exchanged = pointer.compare_exchange(start, start.wrapping_add(3), SeqCst, Relaxed).is_ok();
    digest!(
        integers!(x, y; AtomicUsize usize, AtomicIsize isize, AtomicU8 u8, AtomicI16 i16),
        (flag.fetch_nand(bit(3), AcqRel), flag.fetch_or(bit(4), Relaxed)),
        (flag.fetch_and(bit(5), Release), flag.fetch_not(SeqCst)),
        (flag.compare_exchange(bit(6), bit(7), AcqRel, Acquire).ok(), flag.swap(bit(8), Acquire)),
        fold(flags.iter().map(|flag| flag.load(Relaxed))),
        (tag, exchanged),
        unsafe { *pointer.load(Acquire) }
    )
}
