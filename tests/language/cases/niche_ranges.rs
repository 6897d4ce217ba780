//! Niches that wrap around, that sit behind other fields, and whose variants lie on both sides of the dataful one.

use crate::support::mix;

#[derive(Clone, Copy)]
#[repr(u8)]
enum Top {
    A = 253,
    B = 254,
}
#[derive(Clone, Copy)]
enum Wraps {
    First,
    Second,
    Data(Top),
    Third,
    Fourth,
}
#[derive(Clone, Copy)]
#[repr(i8)]
enum Straddles {
    Minus = -2,
    Plus = 1,
}
#[derive(Clone, Copy)]
enum Shared {
    Big(u32, u16, bool),
    Small(u16),
    Tiny(u8),
    Empty,
}

#[inline(never)]
fn wraps(value: Option<Wraps>) -> u8 {
    match value {
        None => 0,
        Some(Wraps::First) => 1,
        Some(Wraps::Second) => 2,
        Some(Wraps::Data(top)) => top as u8,
        Some(Wraps::Third) => 3,
        Some(Wraps::Fourth) => 4,
    }
}

#[inline(never)]
fn advance(value: &mut Shared) {
    *value = match *value {
        Shared::Big(a, b, flag) => Shared::Small(if flag { a as u16 } else { b }),
        Shared::Small(a) => Shared::Tiny((a >> 3) as u8),
        Shared::Tiny(0..64) => Shared::Empty,
        Shared::Tiny(a) => Shared::Big(a.into(), 0xffff, a & 1 == 1),
        Shared::Empty => Shared::Big(u32::MAX, 2, false),
    };
}

pub fn run(x: u64) -> u64 {
    let all =
        [Wraps::First, Wraps::Second, Wraps::Data(Top::A), Wraps::Data(Top::B), Wraps::Third, Wraps::Fourth];
    let straddles =
        [Some(Some(Straddles::Minus)), Some(Some(Straddles::Plus)), Some(None), None][x as usize % 4];
    let mut shared = Shared::Big(x as u32, (x >> 32) as u16, x & 2 == 0);
    (0..x % 6).for_each(|_| advance(&mut shared));
    let shared = match shared {
        Shared::Big(a, b, flag) => digest!(a, b, flag),
        Shared::Small(a) => mix(1, a),
        Shared::Tiny(a) => mix(2, a),
        Shared::Empty => 3,
    };
    digest!(wraps(all.get((x % 7) as usize).copied()), straddles.map(|s| s.map(|s| s as i32)), shared)
}
