//! A loop that counts a 128-bit integer down, and uses its low half.

pub fn run(x: u64) -> u64 {
    let mut sum = digest!(x);
    for outer in 1..=i128::from(sum % 5) {
        for i in (0..i128::from(sum % 5)).rev() {
            if x & 8 == 0 {
                sum = digest!(sum, x, x >> 3, x >> 5);
            }
            sum = digest!(sum, i);
        }
        sum = digest!(sum, outer);
    }
    sum
}
