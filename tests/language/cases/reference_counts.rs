//! `Rc` and `Arc`, sized and unsized: the value drops with its last owner, and weak pointers see that.

use alloc::rc::Rc;
use alloc::sync::Arc;
use core::cell::Cell;
use core::hint::black_box;

use crate::support::{fold, mix};

#[repr(align(32))]
struct Noisy<'a>(&'a Cell<u64>, u64);
impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.0.set(mix(self.0.get(), self.1));
    }
}
trait Read {
    fn read(&self) -> u64;
}
impl Read for Noisy<'_> {
    fn read(&self) -> u64 {
        self.1
    }
}

macro_rules! exercise {
    ($pointer:ident, $x:ident) => {{
        let log = Cell::new(0);
        let first: $pointer<dyn Read> = black_box($pointer::new(Noisy(&log, $x)));
        let (second, weak) = (($x & 1 == 0).then(|| first.clone()), $pointer::downgrade(&first));
        let counts = ($pointer::strong_count(&first), $pointer::weak_count(&first));
        drop(first);
        let seen = (log.get(), weak.upgrade().map(|value| value.read()));
        drop(second);
        let mut number = $pointer::new($x);
        let other = ($x & 2 == 0).then(|| number.clone());
        *$pointer::make_mut(&mut number) ^= 5;
        let slice: $pointer<[u8]> = $x.to_le_bytes()[..$x as usize % 9].into();
        digest!(
            counts,
            seen,
            log.get(),
            *number,
            other.and_then($pointer::into_inner),
            fold(slice.iter().copied())
        )
    }};
}

pub fn run(x: u64) -> u64 {
    digest!(exercise!(Rc, x), exercise!(Arc, x))
}
