//! Captures of every kind, and arguments that are themselves tuples or zero-sized.

use crate::support::fold;

#[inline(never)]
fn twice(mut f: impl FnMut(u8, (u16, u64), ()) -> u64) -> u64 {
    f(1, (2, 3), ()) ^ f(4, (5, 6), ()).rotate_left(9)
}

#[inline(never)]
fn once<R>(f: impl FnOnce() -> R) -> R {
    f()
}

fn compose<A, B, C>(f: impl Fn(A) -> B, g: impl Fn(B) -> C) -> impl Fn(A) -> C {
    move |a| g(f(a))
}

struct Token(u8, u64);

pub fn run(x: u64) -> u64 {
    let (mut total, small, token) = (x, x as u8, Token(x as u8, !x));
    let first = twice(|a, (b, c), ()| {
        total = digest!(total, a, b, c, small);
        total
    });
    let mut fields = (x as u16, [x; 3]);
    let mut only_one_field = || fields.1[1] = 9;
    fields.0 ^= 1;
    only_one_field();
    let moved = once(move || {
        let whole = token;
        (whole.1, whole.0)
    });
    let chain = compose(compose(move |a: u64| (a as u8, a ^ x), |(a, b)| b >> (a % 64)), u64::count_ones);
    let mut counter = {
        let mut n = small;
        move || {
            n = n.wrapping_add(3);
            n
        }
    };
    let mut copy = counter;
    digest!(
        first,
        total,
        fields.0,
        fold(fields.1),
        moved,
        chain(total),
        counter(),
        counter(),
        copy(),
        once(|| 7u8),
        Some(x).map(Some)
    )
}
