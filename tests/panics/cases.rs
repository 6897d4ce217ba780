//! Each case panics when `n` is 4. The native build says with which message, and at which line.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::future::Future;
use core::pin::pin;
use core::task::{Context, Waker};

pub const CASES: &[(&str, fn(u32) -> u32)] = &[
    ("out_of_bounds", |n| [1, 2, 3, 4][n as usize]),
    ("out_of_bounds_in_loop", |n| {
        let values = &[1, 2, 3, 4, 5, 6, 7, 8][..n as usize + 3];
        (0..n as usize + 9).fold(0, |sum, i| sum * 3 + values[i * n as usize])
    }),
    ("range_out_of_bounds", |n| [1u8, 2, 3][1..n as usize].len() as u32),
    ("unwrap_none", |n| (n < 4).then_some(7).unwrap()),
    ("expect_error", |n| u8::try_from(n * 100).expect("too large for a byte").into()),
    ("divide_by_zero", |n| 7 / (4 - n)),
    ("remainder_overflow", |n| (i32::MIN % (3 - n as i32)) as u32),
    ("assert_eq", |n| {
        assert_eq!([n, 2], [3, 2], "in case {}", -7);
        n
    }),
    ("formatted", |n| panic!("{n:#06x} is \"über\" {:>5}` failed.\n%s\\", String::from("100%"))),
    ("tracked_caller", |n| tracked(n) + 1),
    ("borrowed_twice", |n| {
        let cell = RefCell::new(n);
        let _first = (n == 4).then(|| cell.borrow_mut());
        *cell.borrow()
    }),
    ("capacity_overflow", |n| Vec::<u32>::with_capacity(usize::MAX / n as usize).len() as u32),
    ("resumed_future", |n| {
        let mut future = pin!(async {});
        let mut context = Context::from_waker(Waker::noop());
        (0..n).filter(|_| future.as_mut().poll(&mut context).is_ready()).count() as u32
    }),
    // These panic only with overflow checks.
    ("add_overflow", |n| u32::MAX - 3 + n),
    ("shift_overflow", |n| 1 << (8 * n)),
    ("negate_overflow", |n| -(124 + n as u8).cast_signed() as u32),
];

#[track_caller]
#[inline(never)]
fn tracked(n: u32) -> u32 {
    [1, 2, 3, 4][n as usize]
}
