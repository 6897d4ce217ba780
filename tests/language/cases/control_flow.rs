//! Labels, guards, ranges, short circuits, and switches on negative values.

use crate::support::mix;

#[inline(never)]
fn classify(value: i16, flag: bool) -> u8 {
    match (value, flag) {
        (i16::MIN, _) => 0,
        (-1, true) | (1, false) => 1,
        (n @ -300..=-2, _) if n % 2 == 0 => 2,
        (..0, _) => 3,
        (0 | 127 | 128 | 255 | 256, _) => 4,
        (_, true) => 5,
        _ => 6,
    }
}

pub fn run(x: u64) -> u64 {
    let (mut n, mut trace) = (x % 1000 + 1, 0);
    let steps = 'search: {
        'outer: for i in 0..20u32 {
            for j in 0..i {
                n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
                if n == 1 {
                    break 'search i * 100 + j;
                }
                if n % 7 == 0 {
                    continue 'outer;
                }
                if n > 9000 {
                    break 'outer;
                }
            }
        }
        0
    };
    let mut note = |id: u8, result: bool| {
        trace = mix(trace, id);
        result
    };
    let lazy = note(1, x & 1 == 0) && note(2, x & 2 == 0) || note(3, x & 4 == 0);
    let narrow = match x as i8 {
        -128 => 1,
        -1 => 2,
        0 => 3,
        127 => 4,
        _ => 5u8,
    };
    digest!(steps, n, lazy, trace, classify(x as i16, lazy), narrow)
}
