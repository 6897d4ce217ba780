//! Boxes that are unsized, over-aligned, empty or nested, and moves out of them. Each value drops once.

use alloc::boxed::Box;
use core::any::Any;
use core::cell::Cell;
use core::hint::black_box;

use crate::support::{fold, mix};

struct Noisy<'a>(&'a Cell<u64>, u64);
impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.0.set(mix(self.0.get(), self.1));
    }
}
#[repr(align(512))]
struct Aligned<T>(T);

trait Base {
    fn consume(self: Box<Self>) -> u64;
}
trait Derived: First + Base {}
trait First {}
impl<T> First for T {}
impl<T: Base> Derived for T {}
impl Base for Aligned<Noisy<'_>> {
    fn consume(self: Box<Self>) -> u64 {
        digest!(black_box(&raw const *self) as usize % 512, self.0.1)
    }
}
impl Base for () {
    fn consume(self: Box<Self>) -> u64 {
        7
    }
}

struct List<'a>(Noisy<'a>, Option<Box<List<'a>>>);

pub fn run(x: u64) -> u64 {
    let log = Cell::new(x);
    let noisy = |id| Noisy(&log, id);
    let object = |bit: u64| -> Box<dyn Derived> {
        if x & bit == 0 { Box::new(Aligned(noisy(bit))) } else { Box::new(()) }
    };
    let (base, unused): (Box<dyn Base>, _) = (object(1), object(2));

    let captured = (noisy(3), [x; 5]);
    let once: Box<dyn FnOnce(u8, u64) -> u64> = Box::new(move |a, b| digest!(a, b, black_box(captured).1[4]));
    let called = (x & 4 == 0).then(|| black_box(once)(1, !x));

    let slice: Box<[Noisy]> = if x & 8 == 0 { Box::new([4, 5, 6].map(noisy)) } else { Box::new([]) };
    drop(black_box(slice));
    let list = (0..x % 5).fold(None, |rest, i| Some(Box::new(List(noisy(10 + i), rest))));
    // Moves one field out, which leaves the other field and the memory to be dropped.
    let head = list.map(|list| list.0);
    let any: Box<dyn Any> = if x & 16 == 0 { Box::new(x as u16) } else { Box::new(Box::<str>::from("text")) };
    let zeros = unsafe { Box::<[u32]>::new_zeroed_slice(x as usize % 9).assume_init() };
    digest!(
        base.consume(),
        called,
        head.map(|head| head.1),
        black_box(any).downcast::<u16>().ok().map(|number| *number),
        fold(black_box(zeros).iter().copied()),
        {
            drop(unused);
            log.get()
        }
    )
}
