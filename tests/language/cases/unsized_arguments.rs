//! Unsized values passed by value: `Box<dyn FnOnce>`, a method that takes `self`, and a slice.
#![feature(unsized_fn_params)]

use crate::support::{fold, mix};
use alloc::boxed::Box;
use core::cell::Cell;

#[repr(align(32))]
struct Counted<'a>(&'a Cell<u64>, u64);
impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.set(mix(self.0.get(), self.1));
    }
}

trait Consume {
    fn consume(self, x: u64) -> u64;
}
impl Consume for u8 {
    fn consume(self, x: u64) -> u64 {
        mix(x, self)
    }
}
impl Consume for () {
    fn consume(self, x: u64) -> u64 {
        !x
    }
}
impl Consume for Counted<'_> {
    fn consume(self, x: u64) -> u64 {
        x ^ self.1
    }
}

fn pass_on(value: dyn Consume + '_, x: u64) -> u64 {
    value.consume(x)
}

fn reversed(mut items: [Counted]) -> u64 {
    items.reverse();
    fold(items.iter().map(|item| item.1))
}

pub fn run(x: u64) -> u64 {
    let drops = Cell::new(0);
    let counted = Counted(&drops, x);
    let call: Box<dyn FnOnce(u8, [u64; 3]) -> [u64; 3] + '_> = match x % 3 {
        0 => Box::new(move |a, b| [a.into(), b[2], counted.consume(1)]),
        1 => Box::new(move |a, b| [b[0], x, a.into()]),
        _ => Box::new(|_, b| b),
    };
    let value: Box<dyn Consume> = match x % 4 {
        0 => Box::new(x as u8),
        1 => Box::new(()),
        _ => Box::new(Counted(&drops, 9)),
    };
    let items: Box<[Counted]> = (0..x % 4).map(|i| Counted(&drops, i)).collect();
    digest!(fold(call(3, [x, 1, !x])), pass_on(*value, x), reversed(*items), drops.get())
}
