//! Negating the lowest value of a signed type wraps, and what follows must see the wrapped value.

macro_rules! each_width {
    ($x:expr; $($type:ty),*) => { digest!($({
        let a = $x as $type;
        let (negated, size) = (a.wrapping_neg(), a.wrapping_abs());
        digest!(negated, negated < 5, negated.min(7), negated as f32, negated >> 3, (!a).wrapping_add(1) / 3,
            size, size < 0, size.max(7), size as f64, size >> 3, size / 5, a.unsigned_abs(), a.wrapping_mul(-1) % 7)
    }),*) };
}

pub fn run(x: u64) -> u64 {
    each_width!(x; i8, i16, i32, i64)
}
