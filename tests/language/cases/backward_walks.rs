//! Loops that walk a pointer down a local array, with bodies too large to unroll.

use crate::support::{mix, partner};

#[inline(never)]
fn fill(bytes: &mut [u8; 9], x: u64) {
    bytes[1..].copy_from_slice(&x.to_le_bytes());
}

pub fn run(x: u64) -> u64 {
    let mut bytes = [3; 9];
    fill(&mut bytes, x);
    bytes[1] = partner(x) as u8;
    let mut state = x;
    for byte in bytes.iter().rev() {
        for _ in 0..state % 5 {
            state = mix(state, partner(state) ^ u64::from(*byte));
        }
        state = mix(state, *byte);
    }
    mix(state, bytes[0])
}
