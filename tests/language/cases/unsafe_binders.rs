//! Values wrapped in an unsafe binder, and taken out again.
#![feature(unsafe_binders)]

use core::unsafe_binder::{unwrap_binder, wrap_binder};

struct Holder {
    tag: u8,
    items: unsafe<'a> &'a [u64],
    pair: unsafe<'a> (u8, &'a u64, u16),
}

pub fn run(x: u64) -> u64 {
    let items = [x, !x, x / 3];
    unsafe {
        let holder = core::hint::black_box(Holder {
            tag: x as u8,
            items: wrap_binder!(&items[1..]),
            pair: wrap_binder!((7, &items[0], x as u16)),
        });
        let pair = unwrap_binder!(holder.pair);
        digest!(
            holder.tag,
            unwrap_binder!(holder.items)[x as usize % 2],
            *pair.1,
            unwrap_binder!(holder.pair).2
        )
    }
}
