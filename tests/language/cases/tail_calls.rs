//! `become`: to itself, mutually, through pointers and with values in memory. No stack holds the deepest chains.
#![feature(explicit_tail_calls)]

use crate::support::{fold, mix};
use core::cell::Cell;

fn count(n: u64, sum: u64) -> u64 {
    if n == 0 {
        return sum;
    }
    become count(n - 1, sum ^ n)
}

fn even(n: u64, sum: u64) -> u64 {
    if n == 0 {
        return sum;
    }
    become odd(n - 1, sum + 1)
}

fn odd(n: u64, sum: u64) -> u64 {
    match n {
        0 => become mix(n, sum),
        _ => become even(n - 1, sum + 2),
    }
}

type Step = fn(u64, u64) -> u64;
static STEPS: [Step; 3] = [rotate, add, u64::wrapping_sub];

fn rotate(n: u64, x: u64) -> u64 {
    become STEPS[if n == 0 { 2 } else { x as usize % 2 }](n.saturating_sub(1), x.rotate_right(1))
}

fn add(n: u64, x: u64) -> u64 {
    become rotate(n, x.wrapping_add(n))
}

/// Each argument goes where the other was.
fn swap(n: u64, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
    match n {
        0 => a,
        1 => become swap(0, [1, 2, 3, 4], a),
        _ => become swap(n - 2, b, a),
    }
}

struct Log<'a>(&'a Cell<u64>, u64);
impl Drop for Log<'_> {
    fn drop(&mut self) {
        self.0.set(mix(self.0.get(), self.1));
    }
}

/// Locals are dropped before the call.
fn drops<T: Into<u64> + Copy>(n: u64, tag: T, log: &Cell<u64>) {
    let _guard = Log(log, n + tag.into());
    if n > 0 {
        become drops(n - 1, tag, log)
    }
}

/// Each level of the plain recursion has a loop, and locals, of its own.
fn nested(n: u64, x: u64) -> u64 {
    let kept = core::hint::black_box([x, n, !x]);
    match n {
        0 => x,
        _ if n % 2 == 1 => become nested(n - 1, mix(x, n)),
        _ => nested(n - 1, x) ^ kept[x as usize % 3],
    }
}

pub fn run(x: u64) -> u64 {
    let depth = |deep_at| if x == deep_at { 1_000_000 } else { x % 50 };
    let log = Cell::new(x);
    drops(x % 5, x as u8, &log);
    digest!(
        count(depth(0), x),
        even(depth(1), x >> 8),
        rotate(depth(2), x),
        fold(swap(x % 11, [x, 5, 6, 7], [8, 9, !x, 10])),
        log.get(),
        nested(x % 7, x)
    )
}
