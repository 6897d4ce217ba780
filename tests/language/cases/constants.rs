//! Constants with padding, niches and pointers, and promoted temporaries.

use crate::support::fold;

#[derive(Clone, Copy)]
enum Op {
    Add(u8),
    Table(&'static [u16]),
    Name(&'static str, i32),
    Nothing,
}

const P: (u8, u64) = (200, 1);
const SQUARES: [u16; 50] = {
    let mut table = [0; 50];
    let mut i = 0;
    while i < 50 {
        table[i] = (i * i) as u16;
        i += 1;
    }
    table
};
const OPS: [Op; 4] = [Op::Add(9), Op::Table(SQUARES.split_at(7).1), Op::Name("oxide", -4), Op::Nothing];
const NESTED: &[&[&str]] = &[&["a", "bc"], &[], &["def"]];
const FLOATS: (f32, f64, u128, bool, char) =
    (-0.0, f64::MIN_POSITIVE / 4.0, u128::MAX - 5, true, '\u{1f980}');
const DANGLING: *const u32 = 0x1234 as _;

#[inline(never)]
fn pair() -> (u8, u64) {
    P
}

pub fn run(x: u64) -> u64 {
    let op = match OPS[x as usize % 4] {
        Op::Add(n) => x.wrapping_add(n.into()),
        Op::Table(table) => table[x as usize % table.len()].into(),
        Op::Name(name, n) => digest!(fold(name.bytes()), n),
        Op::Nothing => 0,
    };
    let mut copy = SQUARES;
    copy[(x % 50) as usize] = 1;
    let names = NESTED[(x % 3) as usize].iter().map(|name| fold(name.bytes()));
    let (a, b, c, d, e) = FLOATS;
    digest!(
        pair(),
        P.0,
        *(x & 1 == 0).then_some(&x).unwrap_or(&77),
        op,
        fold(copy),
        SQUARES[(x % 50) as usize],
        fold(names),
        a,
        b,
        c,
        d,
        e,
        DANGLING as usize
    )
}
