//! PTX has no atomics on local memory, but Rust allows them on any variable, at any width.

use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use core::sync::atomic::*;

use crate::support::{fold, partner};

macro_rules! each_width {
    ($x:expr, $y:expr; $($atomic:ident $type:ty),*) => { digest!($({
        #[inline(never)]
        fn exercise(a: &$atomic, y: $type) -> u64 {
            digest!(a.fetch_add(y, Relaxed), a.fetch_max(y, AcqRel), a.fetch_sub(3, SeqCst), a.fetch_min(y, Release),
                a.fetch_xor(0x55, Acquire), a.fetch_nand(y, Relaxed), a.fetch_or(8, Relaxed), a.fetch_and(!2, Relaxed),
                a.compare_exchange(y, 1, SeqCst, Relaxed).ok(), a.swap(y, AcqRel), a.compare_exchange(y, !y, AcqRel, Acquire).ok())
        }
        let row = [1, $x as $type, $x as $type, 2].map($atomic::new);
        let result = exercise(&row[1 + $y as usize % 2], $y as $type);
        row[0].store($y as $type, Release);
        digest!(result, row[0].fetch_add(1, SeqCst), fold(row.iter().map(|a| a.load(Acquire))))
    }),*) };
}

pub fn run(x: u64) -> u64 {
    let y = partner(x);
    let flag = AtomicBool::new(x & 1 == 0);
    let (mut first, mut second) = (x, y);
    let pointer = AtomicPtr::new(&raw mut first);
    fence(SeqCst);
    compiler_fence(Acquire);
    let old = pointer.swap(&raw mut second, SeqCst);
    digest!(
        each_width!(x, y; AtomicU8 u8, AtomicI8 i8, AtomicU16 u16, AtomicI16 i16, AtomicU32 u32, AtomicI32 i32, AtomicU64 u64, AtomicI64 i64),
        flag.fetch_xor(y & 1 == 0, Relaxed),
        flag.load(SeqCst),
        unsafe { (*old, *pointer.load(Relaxed)) }
    )
}
