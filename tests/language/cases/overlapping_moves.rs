//! Assignments whose source and destination overlap must read everything before they write.

use core::{mem, ptr};

use crate::support::{fold, wide};

#[derive(Clone, Copy)]
struct Triple(u64, u32, u16);

#[inline(never)]
fn turn(t: Triple) -> Triple {
    Triple(t.2.into(), t.0 as u32, t.1 as u16)
}

#[inline(never)]
fn overwrite(by_value: [u64; 3], place: &mut [u64; 3]) -> u64 {
    *place = [0; 3];
    by_value[1]
}

pub fn run(x: u64) -> u64 {
    let (mut pair, mut row, mut triple) = ((x, !x), [x, x >> 7, 3], Triple(x, 1, 2));
    for _ in 0..x % 5 {
        pair = (pair.1, pair.0.wrapping_add(pair.1));
        row = [row[2], row[0], row[1]];
        triple = turn(triple);
    }
    let before = overwrite(row, &mut row);
    let mut bytes = wide(x).to_le_bytes();
    bytes.copy_within(0..11, (x % 5) as usize);
    bytes.copy_within((x % 7) as usize.., 0);
    let mut words = [x, 1, 2, 3];
    let base = words.as_mut_ptr();
    unsafe { ptr::swap(base, base.add(x as usize % 4)) };
    mem::swap(&mut pair.0, &mut words[1]);
    digest!(pair, before, row[0], triple.0, triple.1, triple.2, fold(bytes), fold(words))
}
