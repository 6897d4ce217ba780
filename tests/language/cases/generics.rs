//! Instances that differ only in a type or a constant stay apart.

use core::any::TypeId;
use core::ops::{Add, Mul};

trait Shape {
    const SIDES: u64;
    type Size: Into<u64>;
    fn size(x: u64) -> Self::Size;
    fn score(x: u64) -> u64 {
        Self::size(x).into() ^ Self::SIDES
    }
}
struct Polygon<const N: u64>;
impl<const N: u64> Shape for Polygon<N> {
    const SIDES: u64 = N;
    type Size = u16;
    fn size(x: u64) -> u16 {
        (x % (N * 100)) as u16
    }
}
impl<A: Shape, B: Shape> Shape for (A, B) {
    const SIDES: u64 = A::SIDES * B::SIDES;
    type Size = u64;
    fn size(x: u64) -> u64 {
        digest!(A::score(x), B::score(x))
    }
}

#[inline(never)]
fn dot<T: Copy + Default + Add<Output = T> + Mul<Output = T>, const N: usize>(a: [T; N]) -> T {
    a.into_iter().fold(T::default(), |sum, value| sum + value * value)
}

#[inline(never)]
fn id<T: 'static>() -> TypeId {
    TypeId::of::<T>()
}

pub fn run(x: u64) -> u64 {
    let ids = [id::<u8>(), id::<i8>(), id::<Polygon<3>>(), id::<Polygon<4>>()];
    let byte = x as u8;
    digest!(
        <(Polygon<3>, (Polygon<4>, Polygon<5>))>::score(x),
        dot([u32::from(byte); 3]),
        dot([u32::from(byte); 4]),
        dot([f32::from(byte); 2]),
        ids[x as usize % 4] == ids[(x >> 2) as usize % 4]
    )
}
