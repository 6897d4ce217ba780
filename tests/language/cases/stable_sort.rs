//! Ties keep their order. The longest lists need more scratch space than the sort keeps on the stack.

use alloc::vec::Vec;

use crate::support::{fold, mix};

pub fn run(x: u64) -> u64 {
    let count = if x < 4 { 300 } else { x % 50 };
    let mut records: Vec<(u8, u64)> = (0..count).map(|i| ((mix(x, i) % 13) as u8, i)).collect();
    records.sort_by_key(|record| record.0);
    digest!(x, fold(records))
}
