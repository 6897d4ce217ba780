//! UTF-8 in both directions, searching and comparing.

use crate::support::fold;

const TEXT: &str = "  größe=12; 名前=🦀; empty=; Last=One ";

pub fn run(x: u64) -> u64 {
    let letter = char::from_u32(x as u32 % 0x11_0000).unwrap_or('?');
    let mut buffer = [0; 4];
    let encoded = &*letter.encode_utf8(&mut buffer);
    let field = TEXT.split(';').nth(x as usize % 4).unwrap_or("").trim();
    let (key, value) = field.split_once('=').unwrap_or_default();
    let kind = match key {
        "größe" => 1,
        "名前" => 2,
        "empty" => 3,
        _ => 4u8,
    };
    let bytes = x.to_le_bytes();
    let valid = core::str::from_utf8(&bytes)
        .map_or_else(|error| error.valid_up_to(), |text| text.chars().count() + 100);
    digest!(
        fold(encoded.bytes()),
        encoded.chars().next(),
        kind,
        fold(value.char_indices().rev()),
        valid,
        TEXT.find(key),
        TEXT.get((x % 40) as usize..).map(str::len),
        key.cmp(encoded),
        letter.is_alphabetic(),
        fold(letter.to_uppercase())
    )
}
