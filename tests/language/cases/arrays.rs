//! Run-time indices through pointers and nesting, repeats, copies and comparisons.

use crate::support::{fold, partner};

#[derive(Clone, Copy, PartialEq)]
struct Grid {
    id: u8,
    rows: [[u16; 5]; 3],
}

#[inline(never)]
unsafe fn row<'a>(p: *const Grid, i: usize) -> &'a [u16; 5] {
    unsafe { &(*p).rows[i] }
}

pub fn run(x: u64) -> u64 {
    let (i, j) = ((x % 3) as usize, (x % 5) as usize);
    let mut grid =
        Grid { id: 1, rows: core::array::from_fn(|r| core::array::from_fn(|c| (x >> (r * 5 + c)) as u16)) };
    let before = grid;
    grid.rows[i][j] &= !1;
    let mut long = [(x as u8, 0x0102u16); 100];
    long[(x % 100) as usize].1 = 0;
    let mut flags = [true; 9];
    flags[i + j] = false;
    let (a, b) = (x.to_le_bytes(), partner(x).to_le_bytes());
    digest!(
        fold(*unsafe { row(&grid, i) }),
        grid == before,
        grid.rows[0] == before.rows[0],
        fold(long),
        fold(flags),
        a == b,
        a.cmp(&b),
        a[..i] == b[..i],
        a[j..].cmp(&b[i..]),
        [x, 1, 2] == [partner(x), 1, 2]
    )
}
