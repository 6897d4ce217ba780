//! Halves, the number just below a half, signed zeros, and numbers too large to have a fraction.

use crate::support::fold;

macro_rules! roundings {
    ($a:expr) => {{
        let a = $a;
        digest!(a.floor(), a.ceil(), a.trunc(), a.round(), a.round_ties_even(), a.fract())
    }};
}

pub fn run(x: u64) -> u64 {
    let half = f32::from(x as i8) / 2.0;
    let singles = [f32::from_bits(x as u32), half, half.next_down(), half.next_up(), 8_388_608.0 + half];
    let half = f64::from(half);
    let doubles = [f64::from_bits(x), half, half.next_down(), half.next_up(), 4_503_599_627_370_496.0 + half];
    digest!(fold(singles.map(|a| roundings!(a))), fold(doubles.map(|a| roundings!(a))))
}
