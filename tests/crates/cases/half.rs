//! Conversions, arithmetic, comparisons and text, for both formats.

use core::fmt::Write;

use half::slice::{HalfBitsSliceExt, HalfFloatSliceExt};
use half::{bf16, f16};

use crate::data::real;
use crate::support::{fold, mix, partner};

struct Text(u64);
impl Write for Text {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.0 = text.bytes().fold(self.0, mix);
        Ok(())
    }
}

macro_rules! exercise {
    ($type:ident, $x:ident) => {{
        let bits = [$x as u16, partner($x) as u16, ($x >> 16) as u16, ($x >> 48) as u16, mix($x, 0) as u16];
        let values: &[$type] = bits.reinterpret_cast();
        let (a, b) = (values[0], values[1]);
        let mut widened = [0.0; 5];
        values.convert_to_f32_slice(&mut widened);
        // Every exponent of f16, and a few beyond each end. The host's F16C would round an f64 twice.
        let scaled = (0..48).map(|i| real($x, i) * (1u64 << i) as f64 / (1 << 28) as f64);
        let mut text = Text(0);
        write!(text, "{a} {:x}", b).unwrap();
        digest!(
            fold(widened),
            fold(values.iter().map(|value| (value.to_f64(), value.classify() as u8))),
            fold(scaled.map(|v| ($type::from_f32(v as f32).to_bits(), $type::from_f64_const(v).to_bits()))),
            $type::from_f32(f32::from_bits($x as u32)).to_f32(),
            $type::from_f64_const(f64::from_bits($x)).to_f32(),
            fold(
                [a + b, a - b, a * b, a / b, a % b, -a, a.max(b), a.signum(), values.iter().sum()]
                    .map($type::to_f32)
            ),
            (a.partial_cmp(&b), a.total_cmp(&b)),
            a.copysign(b).to_bits(),
            text.0
        )
    }};
}

pub fn run(x: u64) -> u64 {
    digest!(exercise!(f16, x), exercise!(bf16, x))
}
