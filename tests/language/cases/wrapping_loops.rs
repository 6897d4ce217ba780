//! Loops whose counter moves away from its bound, until it wraps around. libNVVM miscounts their turns.

use crate::support::partner;

macro_rules! loops {
    ($x:ident, $($type:ty: $test:tt $step:literal),*) => {
        digest!($({
            #[inline(never)]
            fn visit(bound: $type, turns: u8) -> u64 {
                let (mut v, mut state) = (bound, 0u64);
                for _ in 0..turns {
                    if !(v $test bound) {
                        return !state;
                    }
                    state = state.wrapping_mul(77) ^ v as u64;
                    v = v.wrapping_add($step as $type);
                }
                state
            }

            #[inline(never)]
            fn count(bound: $type, most: u8) -> u8 {
                let (mut v, mut turns) = (bound.wrapping_add($step as $type), 0);
                while turns < most && v $test bound {
                    turns += 1;
                    v = v.wrapping_add($step as $type);
                }
                turns
            }

            (visit($x as $type, partner($x) as u8), count($x as $type, partner($x) as u8))
        }),*)
    };
}

#[inline(never)]
fn until_overflow(base: u32, turns: u32) -> u64 {
    let mut state = 1u64;
    for i in 0..turns {
        let Some(sum) = base.checked_add(i) else { return !state };
        state = state.wrapping_mul(77) ^ u64::from(sum);
    }
    state
}

pub fn run(x: u64) -> u64 {
    digest!(
        loops!(x, u8: >= 1i8, u8: <= -2i8, i8: >= 3i8, i8: <= -1i8, u32: <= -1i8, i64: >= 1i8, u128: >= 1i8),
        until_overflow(x as u32, partner(x) as u32 % 9),
    )
}
