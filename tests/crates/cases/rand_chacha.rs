//! Each number of rounds, with streams, seeks, and reads that straddle the buffer's end.

use core::hint::black_box;

use rand_chacha::rand_core::{Rng, SeedableRng};
use rand_chacha::{ChaCha8Rng, ChaCha12Rng, ChaCha20Rng};

use crate::data::{bytes, hex};
use crate::support::{fold, partner, wide};

/// The start of the first vector of RFC 8439, appendix A.1.
const OF_ZEROS: [u8; 16] = hex("76b8e0ada0f13d90405d6ae55386bd28");

pub fn run(x: u64) -> u64 {
    let mut start = [0; 16];
    ChaCha20Rng::from_seed(black_box([0; 32])).fill_bytes(&mut start);
    assert!(start == OF_ZEROS);

    let mut twenty = ChaCha20Rng::from_seed(bytes(x));
    twenty.set_stream(partner(x));
    twenty.set_word_pos(wide(x));
    let mut twelve = ChaCha12Rng::from_rng(&mut twenty);
    let mut buffer = [0; 300];
    twelve.fill_bytes(&mut buffer[..(x % 301) as usize]);
    let mut eight = ChaCha8Rng::seed_from_u64(x);
    digest!(
        fold(buffer),
        twelve.next_u32(),
        fold((0..25).map(|_| (eight.next_u32(), eight.next_u64()))),
        twenty.next_u64(),
        twenty.get_word_pos(),
        twenty.get_stream(),
        fold(twelve.get_seed())
    )
}
