//@ panic: report
//! Growth and shrinking keep the elements, whatever their size and alignment.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

use crate::support::{fold, mix};

#[repr(align(64))]
struct Aligned(u8);

pub fn run(x: u64) -> u64 {
    let mut numbers = Vec::new();
    for i in 0..x % 40 + 2 {
        numbers.push(mix(x, i) as u16 % 9);
    }
    numbers.insert(1, 77);
    numbers.dedup();
    numbers.retain(|&n| n != 3);
    let tail = numbers.split_off(numbers.len() / 2);
    numbers.extend_from_slice(&tail[..tail.len() / 2]);
    let drained = fold(numbers.drain(..numbers.len() / 3));
    numbers.shrink_to_fit();

    let mut rows = vec![vec![0u16; x as usize % 5]; 3];
    rows[x as usize % 3] = tail;
    let mut aligned = Vec::new();
    (0..x as u8 % 11).for_each(|i| aligned.push(Aligned(i)));
    digest!(
        drained,
        fold(numbers),
        fold(black_box(rows).concat()),
        black_box(aligned.as_ptr()) as usize % 64,
        fold(aligned.iter().map(|element| element.0)),
        vec![(); x as usize % 1000].len(),
        // No machine has this much memory.
        black_box(black_box(&mut Vec::<u8>::new()).try_reserve(1 << 60)).is_err()
    )
}
