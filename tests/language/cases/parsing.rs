//! Integers and floats from text.

fn decimal(mut n: u64, buffer: &mut [u8; 20]) -> &mut [u8] {
    let length = n.checked_ilog10().unwrap_or(0) as usize + 1;
    for digit in buffer[..length].iter_mut().rev() {
        *digit = b'0' + (n % 10) as u8;
        n /= 10;
    }
    &mut buffer[..length]
}

pub fn run(x: u64) -> u64 {
    let mut buffer = [0; 20];
    let digits = decimal(x, &mut buffer);
    let spot = digits.len().saturating_sub(3);
    match x % 5 {
        0 => digits[0] = b'-',
        1 => digits[spot] = b'.',
        2 => digits[spot] = b'e',
        _ => {}
    }
    let text = core::str::from_utf8(digits).unwrap_or("");
    digest!(
        text.parse::<u64>().ok(),
        text.parse::<i16>().map_err(|error| *error.kind() as u8).err(),
        i128::from_str_radix(text, 16).ok(),
        text.parse::<f64>().ok(),
        text.parse::<f32>().ok()
    )
}
