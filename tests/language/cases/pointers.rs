//! Aliasing writes, negative offsets, round trips through integers, and one pointer that may be local or global.

use core::cell::{Cell, RefCell};
use core::{hint, ptr};

static GLOBAL: [u32; 4] = [10, 20, 30, 40];

#[inline(never)]
fn aliased(a: &Cell<u64>, b: &Cell<u64>) -> u64 {
    a.set(1);
    b.set(b.get() ^ 6);
    a.get()
}

#[inline(never)]
unsafe fn punned(word: *mut u32, byte: *mut u8) -> u32 {
    unsafe {
        *word = 0x0102_0304;
        *byte = 0xff;
        *word
    }
}

pub fn run(x: u64) -> u64 {
    let i = x as usize % 4;
    let cells = [Cell::new(x), Cell::new(!x)];
    let mut local = [x as u32, 2, 3, 4];
    let base = local.as_mut_ptr();
    let either = if x & 4 == 0 { base.cast_const() } else { GLOBAL.as_ptr() };
    let guarded = RefCell::new(x);
    let _reader = (x & 8 == 0).then(|| guarded.borrow());
    let blocked = guarded.try_borrow_mut().is_err();
    unsafe {
        let back = either.add(4).offset(-1 - i as isize);
        let rebuilt = ptr::with_exposed_provenance::<u32>(back.expose_provenance());
        base.add(2).write_volatile(x as u32 >> 1);
        base.add(3).write_bytes(x as u8, i % 2);
        digest!(
            aliased(&cells[0], &cells[i % 2]),
            punned(base.add(1), base.cast::<u8>().add(2 + i)),
            *rebuilt,
            back.read_volatile(),
            either.offset_from(back),
            back > either,
            either.is_null(),
            (&*ptr::slice_from_raw_parts(either, i)).last().copied(),
            blocked,
            hint::black_box(x)
        )
    }
}
