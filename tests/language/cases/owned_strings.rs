//! `String`, `format!` and `Cow`, with characters of every length.

use alloc::format;
use alloc::string::{String, ToString};

use crate::support::fold;

pub fn run(x: u64) -> u64 {
    let letter = char::from_u32(x as u32 % 0x2_0000).unwrap_or('ß');
    let mut text = format!("{x}, {:#06x}, {letter:>3}", x as u8);
    text.insert(0, letter);
    text += &(x as i8).to_string();
    text.extend(['é', '語', '🦀'].iter().take(x as usize % 4));
    let last = text.pop();
    let bytes = x.to_le_bytes();
    let lossy = String::from_utf8_lossy(&bytes);
    digest!(last, fold(text.replace('1', "one").bytes()), fold(lossy.repeat(2).bytes()))
}
