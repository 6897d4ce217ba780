//! Variants that cannot exist take no tag, and zero-sized values take no space.
#![feature(never_type)]

use core::convert::Infallible;
use core::marker::PhantomData;

use crate::support::mix;

enum Sparse {
    Gone(Infallible),
    Here(u32),
    AlsoGone(u64, !),
    There(u8),
}
enum Single {
    Gone(!),
    Here(u16, u64),
}

#[inline(never)]
fn sparse(x: u64) -> Sparse {
    if x & 1 == 0 { Sparse::Here(x as u32) } else { Sparse::There(x as u8) }
}

#[inline(never)]
fn single(_: (), x: u64, _: [u64; 0], _: PhantomData<u8>, y: u16) -> Result<Single, !> {
    Ok(Single::Here(y, x))
}

pub fn run(x: u64) -> u64 {
    let first = match sparse(x) {
        Sparse::Here(a) => mix(1, a),
        Sparse::There(b) => mix(2, b),
    };
    let Ok(Single::Here(y, z)) = single((), x, [], PhantomData, (x >> 9) as u16);
    let nothing: Option<Infallible> = None;
    let units = [(); 40];
    digest!(first, y, z, nothing.is_none(), units[..(x % 41) as usize].iter().count())
}
