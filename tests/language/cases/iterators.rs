//! `core`'s adapters, nested, from both ends and with early exits.

use crate::support::fold;

pub fn run(x: u64) -> u64 {
    let bytes = x.to_le_bytes();
    let n = (x % 13) as u32;
    let values = || bytes.iter().map(|&byte| u32::from(byte));
    let mut peekable = values().peekable();
    while peekable.next_if(|value| value % 2 == 1).is_some() {}
    digest!(
        fold(values().zip(1..).filter(|(v, i)| v % 3 != i % 3).map(|(v, i)| v * i)),
        fold((0..=n).rev().step_by(3).chain(values().skip_while(|&v| v > 99))),
        fold((0..n).flat_map(|i| (i..n).step_by(4)).enumerate()),
        fold(values().scan(0, |sum, v| {
            *sum += v;
            (*sum < 700).then_some(*sum)
        })),
        fold(values().cycle().skip(n as usize).take(11)),
        fold((250..=255u8).skip(n as usize / 2)),
        fold([Some(n), None, values().max()].into_iter().flatten().rev()),
        values().try_fold(1u32, |product, v| product.checked_mul(v + 1)),
        values().rposition(|v| v > 127),
        values().enumerate().min_by_key(|&(_, v)| v),
        values().map(|v| v.checked_sub(1)).sum::<Option<u32>>(),
        values().cmp(values().rev()),
        peekable.next(),
    )
}
