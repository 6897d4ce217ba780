//! Locals, fields, elements, temporaries, captures and trait objects drop once each, in Rust's order.

use core::cell::Cell;
use core::mem::ManuallyDrop;

use crate::support::mix;

struct Noisy<'a>(&'a Cell<u64>, u64);
impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.0.set(mix(self.0.get(), self.1));
    }
}
trait Anything {}
impl<T> Anything for T {}
struct Parent<'a> {
    small: (u8, Noisy<'a>),
    children: [Noisy<'a>; 3],
    maybe: Option<Noisy<'a>>,
}
impl Drop for Parent<'_> {
    fn drop(&mut self) {
        self.children[1].1 ^= 0xff;
    }
}

pub fn run(x: u64) -> u64 {
    let log = Cell::new(x);
    let noisy = |id| Noisy(&log, id);
    {
        let _first = noisy(1);
        let _ = noisy(2);
        let _parent = Parent {
            small: (0, noisy(3)),
            children: [4, 5, 6].map(noisy),
            maybe: (x & 1 == 0).then(|| noisy(7)),
        };
        let captured = noisy(noisy(8).1 + noisy(9).1);
        let _closure = move || drop(captured);
        let mut row = ManuallyDrop::new([10, 11, 12].map(noisy));
        let mut object = ManuallyDrop::new((noisy(13), noisy(14)));
        let mut plain = x;
        let objects: [*mut dyn Anything; 2] = [&raw mut *object, &raw mut plain];
        unsafe {
            core::ptr::drop_in_place(&raw mut row[..x as usize % 4]);
            objects[(x >> 1) as usize % 2].drop_in_place();
        }
        let mut rest = [15, 16, 17].map(noisy).into_iter();
        rest.nth((x % 3) as usize);
    }
    log.get()
}
