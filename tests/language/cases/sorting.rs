//! Unstable sorts are deterministic for keys that are all different or whose ties cannot be told apart.

use crate::support::{fold, mix};

pub fn run(x: u64) -> u64 {
    let mut numbers: [u16; 70] = core::array::from_fn(|i| (mix(x, i) % 500) as u16);
    let numbers = &mut numbers[..(x % 70) as usize + 1];
    let median = *numbers.select_nth_unstable(numbers.len() / 2).1;
    numbers.reverse();
    numbers.sort_unstable();
    let mut records: [(i8, u64); 12] = core::array::from_fn(|i| (mix(x, i) as i8 / 32, i as u64));
    records.sort_unstable_by(|a, b| b.0.cmp(&a.0).then(a.1.cmp(&b.1)));
    digest!(
        median,
        fold(numbers.iter().copied()),
        numbers.partition_point(|&n| n < 250),
        numbers.binary_search(&(x as u16 % 500)).is_ok(),
        fold(records)
    )
}
