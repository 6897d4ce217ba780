//! A tag holds the declared value, not the variant's position.

use core::cmp::Ordering;

use crate::support::partner;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Signed {
    Low = -128,
    Minus = -1,
    Zero = 0,
    High = 127,
}
#[repr(i64)]
#[derive(Clone, Copy)]
enum Far {
    Min = i64::MIN,
    Mid = -5_000_000_000,
    Max = i64::MAX,
}
#[repr(u8)]
#[derive(Clone, Copy)]
enum Tagged {
    A(u32) = 200,
    B { wide: u64 } = 3,
    C = 255,
}
#[derive(Clone, Copy)]
enum Only {
    One = 42,
}

#[inline(never)]
fn sign(order: Ordering) -> u64 {
    match order {
        Ordering::Less => 10,
        Ordering::Equal => 20,
        Ordering::Greater => 30,
    }
}

#[inline(never)]
fn open(tagged: &Tagged) -> (u8, u64) {
    let tag = unsafe { *(&raw const *tagged).cast::<u8>() };
    (
        tag,
        match *tagged {
            Tagged::A(a) => a.into(),
            Tagged::B { wide } => wide,
            Tagged::C => 1,
        },
    )
}

pub fn run(x: u64) -> u64 {
    let (y, i) = (partner(x), (x % 3) as usize);
    let signed = [Signed::Low, Signed::Minus, Signed::Zero, Signed::High][x as usize % 4];
    let far = [Far::Min, Far::Mid, Far::Max][i];
    let tagged = [Tagged::A(x as u32), Tagged::B { wide: x }, Tagged::C][i];
    digest!(
        sign(x.cmp(&y)),
        sign((x as i8).cmp(&(y as i8)).reverse()),
        x.cmp(&y) as i64,
        signed as i64,
        signed as u16,
        signed.cmp(&Signed::Minus),
        far as i128,
        far as u8,
        open(&tagged),
        Only::One as u8
    )
}
