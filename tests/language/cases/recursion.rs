//! Each frame has its own locals, and frames can point into each other.

use crate::support::{fold, mix};

struct Link<'a> {
    value: u64,
    previous: Option<&'a Link<'a>>,
}

fn fibonacci(n: u32) -> u64 {
    if n < 2 { n.into() } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

#[inline(never)]
fn ping(n: u32, state: [u64; 3]) -> [u64; 3] {
    if n == 0 {
        return state;
    }
    let inner = pong(n - 1, [state[1], state[2], mix(state[0], n)]);
    [inner[2] ^ state[0], inner[0], inner[1]]
}

#[inline(never)]
fn pong(n: u32, state: [u64; 3]) -> [u64; 3] {
    ping(n / 2, state).map(|value| value.rotate_left(n))
}

fn descend(depth: u64, link: &Link) -> u64 {
    if depth == 0 {
        return fold(core::iter::successors(Some(link), |link| link.previous).map(|link| link.value));
    }
    let here = Link { value: mix(link.value, depth), previous: Some(link) };
    descend(depth - 1, &here) ^ here.value
}

pub fn run(x: u64) -> u64 {
    digest!(
        fibonacci(x as u32 % 12),
        fold(ping(x as u32 % 40, [x, 1, 2])),
        descend(x % 10, &Link { value: x, previous: None })
    )
}
