//! The three modes, trees of up to four chunks, and extended output.

use core::hint::black_box;

use blake3::{Hash, Hasher};

use crate::data::{bytes, hex};
use crate::support::{fold, mix};

/// From BLAKE3's test vectors, whose inputs count from 0 to 250 again and again.
const EMPTY: [u8; 32] = hex("af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262");
const OF_1025: [u8; 32] = hex("d00278ae47eb27b34faecf67b4fe263f82d5412916c1ffd97c8cb7fb814b8444");

pub fn run(x: u64) -> u64 {
    let counting: [u8; 1025] = core::array::from_fn(|i| (i % 251) as u8);
    assert!(blake3::hash(black_box(&[])) == EMPTY && blake3::hash(black_box(&counting)) == OF_1025);

    let message = &bytes::<3200>(x)[..(mix(x, 1) % 3201) as usize];
    let key = blake3::derive_key("a context", &x.to_le_bytes());
    let (first, second) = message.split_at((x % 100) as usize * message.len() / 100);
    let mut hasher = Hasher::new_keyed(&key);
    let mut reader = hasher.update(first).update(second).finalize_xof();
    let mut long = [0; 100];
    reader.set_position(x >> 1);
    reader.fill(&mut long);
    let text = hasher.finalize().to_hex();
    digest!(
        fold(long),
        hasher.count(),
        fold(text.bytes()),
        Hash::from_hex(&*text).ok().map(|hash| hash.as_bytes()[7])
    )
}
