//@ panic: report
//! Virtual calls with aggregate arguments and results, supertraits, upcasts and downcasts.

use core::any::Any;

use crate::support::{fold, wide};

trait Named: Any {
    fn id(&self) -> u8 {
        99
    }
}
trait Counted {
    fn bump(&mut self, by: (u8, u64)) -> [u64; 3];
}
trait Both: Named + Counted {
    fn wide(&self, value: u128) -> Option<u128>;
}

struct Unit;
struct Big(u16, u128);
impl Named for Unit {}
impl Named for Big {
    fn id(&self) -> u8 {
        self.0 as u8
    }
}
impl Counted for Unit {
    fn bump(&mut self, by: (u8, u64)) -> [u64; 3] {
        [by.1, 1, by.0.into()]
    }
}
impl Counted for Big {
    fn bump(&mut self, by: (u8, u64)) -> [u64; 3] {
        self.1 ^= u128::from(by.1);
        [self.1 as u64; 3]
    }
}
impl Both for Unit {
    fn wide(&self, _: u128) -> Option<u128> {
        None
    }
}
impl Both for Big {
    fn wide(&self, value: u128) -> Option<u128> {
        self.1.checked_add(value)
    }
}

#[inline(never)]
fn exercise(both: &mut dyn Both, x: u64) -> u64 {
    let counted: &mut dyn Counted = both;
    let bumped = counted.bump((x as u8, x));
    let any: &dyn Any = both;
    digest!(
        fold(bumped),
        (both as &dyn Named).id(),
        both.wide(wide(x)),
        size_of_val(both),
        align_of_val(both),
        any.downcast_ref::<Big>().map(|big| big.0)
    )
}

pub fn run(x: u64) -> u64 {
    let (mut unit, mut big, mut total) = (Unit, Big(x as u16, wide(!x)), 0);
    let (mut add, mut ignore) = (|a: u8, b: u64| total = digest!(total, a, b), |_, _| ());
    let callback: &mut dyn FnMut(u8, u64) = if x & 2 == 0 { &mut add } else { &mut ignore };
    callback(1, x);
    let (mut up, mut down) = (0..x % 5, (0..x % 7).rev());
    let numbers: &mut dyn Iterator<Item = u64> = if x & 4 == 0 { &mut up } else { &mut down };
    digest!(exercise(if x & 1 == 0 { &mut unit } else { &mut big }, x), big.1, total, fold(numbers))
}
