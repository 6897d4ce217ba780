//! Patterns that count from either end, on slices and on arrays.

use crate::support::{fold, mix};

#[inline(never)]
fn shape(values: &[u16]) -> u64 {
    match values {
        [] => 1,
        [only] => mix(2, *only),
        [0, .., last] => mix(3, *last),
        [first, second] => digest!(*first, *second),
        [first, middle @ .., before_last, _] => digest!(*first, fold(middle.iter().copied()), *before_last),
    }
}

pub fn run(x: u64) -> u64 {
    let mut values: [u16; 7] = core::array::from_fn(|i| (x >> (8 * i)) as u16);
    if let [first, .., last] = &mut values[(x % 7) as usize..] {
        core::mem::swap(first, last);
    }
    let [_, inner @ .., _, tail] = values;
    let [_, _, rest @ ..] = &mut values;
    rest[(x % 5) as usize] = 77;
    let word = match &x.to_le_bytes()[..(x % 4) as usize] {
        b"\x01" => 1,
        [b'a'..=b'z', ..] => 2,
        [_, 0 | 0xff, ..] => 3,
        _ => 4u8,
    };
    digest!(shape(&values[..(x % 8) as usize]), fold(inner), tail, word)
}
