//! Several times the driver's default stack of 1 KB, by recursion and through a pointer.

use core::hint::black_box;

use crate::support::mix;

fn descend(depth: u64, x: u64, next: Option<fn(u64, u64) -> u64>) -> u64 {
    if depth == 0 {
        return x;
    }
    let mut frame = [x; 32];
    let frame = black_box(&mut frame);
    frame[depth as usize] = depth;
    let below = match next {
        Some(next) => next(depth - 1, mix(x, depth)),
        None => descend(depth - 1, mix(x, depth), None),
    };
    mix(below, frame[below as usize % 32])
}

fn through_pointer(depth: u64, x: u64) -> u64 {
    descend(depth, x, black_box(Some(through_pointer)))
}

pub fn run(x: u64) -> u64 {
    digest!(descend(20, x, None), through_pointer(20, x))
}
