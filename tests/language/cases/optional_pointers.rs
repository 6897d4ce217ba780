//! A pointer that is null or dangling on one path, and points to a local or a static on another.

use core::hint::black_box;

static TABLE: [u8; 8] = [3, 250, 7, 128, 0, 99, 200, 31];

#[inline(never)]
fn value_or(found: Option<&u8>, otherwise: u8) -> u8 {
    found.copied().unwrap_or(otherwise)
}

/// The result is both followed here and passed on.
#[inline(always)]
fn last_above(values: &[u8; 8], count: usize, limit: u8) -> u64 {
    let mut found = None;
    for value in &values[..count] {
        if *value > limit {
            found = Some(value);
        }
    }
    digest!(found.map(|value| value / 2), value_or(found, 77))
}

pub fn run(x: u64) -> u64 {
    let local = x.to_le_bytes();
    let (count, limit) = ((x % 9) as usize, (x >> 4) as u8);
    let part: &[u8] = if x & 2 == 0 { &local[..count] } else { &[] };
    digest!(
        last_above(&local, count, limit),
        last_above(&TABLE, count, limit),
        part.last().copied(),
        black_box(part).len()
    )
}
