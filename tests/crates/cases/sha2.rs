//! Both compression functions, on messages of up to three blocks, whole and in pieces.

use core::hint::black_box;

use sha2::{Digest, Sha224, Sha256, Sha384, Sha512, Sha512_256};

use crate::data::{bytes, hex};
use crate::support::{fold, mix};

/// The first example of FIPS 180-2.
const ABC: [u8; 32] = hex("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

fn in_pieces<D: Digest>(message: &[u8], size: usize) -> u64 {
    let mut hasher = D::new();
    message.chunks(size).for_each(|piece| hasher.update(piece));
    fold(hasher.finalize())
}

pub fn run(x: u64) -> u64 {
    assert!(Sha256::digest(black_box(b"abc")) == ABC);
    let message = &bytes::<300>(x)[..(mix(x, 1) % 301) as usize];
    let size = 30 + (x % 120) as usize;
    digest!(
        fold(Sha256::digest(message)),
        fold(Sha512::digest(message)),
        in_pieces::<Sha224>(message, size),
        in_pieces::<Sha384>(message, size),
        in_pieces::<Sha512_256>(message, size)
    )
}
