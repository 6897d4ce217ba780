//! Narrow signed indices that differ by a constant, unless one has wrapped around.

use core::hint::black_box;

macro_rules! distances {
    ($base:expr, $x:expr; $($type:ty),*) => { digest!($({
        let at = |i: $type| black_box($base.wrapping_offset(i as isize)).addr().wrapping_sub($base.addr());
        let i = $x as $type;
        digest!(at(i), at(i.wrapping_add(1)), at(i.wrapping_sub(3)), at(i ^ <$type>::MIN))
    }),*) };
}

pub fn run(x: u64) -> u64 {
    let table: [u32; 256] = core::array::from_fn(|i| i as u32 * 7);
    let middle = black_box(table.as_ptr().wrapping_add(128));
    let (i, condition) = (x as i8, x % 3 == 0);
    let read = |i: isize| unsafe { *middle.offset(i) };
    digest!(
        (read(i.into()), read(i.wrapping_add(1).into())),
        (read(-isize::from(condition)), read(-isize::from(!condition))),
        distances!(middle, x; i8, i16, i32)
    )
}
