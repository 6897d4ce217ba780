//! Negation, `abs`, `copysign` and logic on a float's bits keep every other bit, even of a NaN.

use core::hint::black_box;

macro_rules! sign_changes {
    ($float:ty, $word:ty, $x:expr) => {{
        let value = black_box(<$float>::from_bits($x as $word));
        let (bits, sign) = (value.to_bits(), !(<$word>::MAX >> 1));
        let sort_key = if bits & sign == 0 { bits | sign } else { !bits };
        digest!(
            sort_key,
            bits & !sign,
            (-value).to_bits(),
            (-value.abs()).is_sign_negative(),
            <$float>::copysign(1.0, -value),
            value.copysign(black_box(-1.0)).to_bits(),
            value.total_cmp(&-value),
            value.classify() as u8
        )
    }};
}

pub fn run(x: u64) -> u64 {
    digest!(sign_changes!(f32, u32, x), sign_changes!(f64, u64, x))
}
