//! `core`'s slice algorithms, which lean on pointer arithmetic and memory intrinsics.

use crate::support::{fold, mix};

pub fn run(x: u64) -> u64 {
    let mut values: [u32; 19] = core::array::from_fn(|i| mix(x, i) as u32);
    let cut = (x % 19) as usize;
    values.rotate_left(cut);
    values[cut / 2..].reverse();
    let (left, right) = values.split_at_mut(9);
    left[..cut / 3].swap_with_slice(&mut right[..cut / 3]);
    right[cut / 2..].fill(x as u32);
    let mut bytes = [0u8; 40];
    bytes[cut..cut + 8].copy_from_slice(&x.to_be_bytes());
    bytes[..cut / 2].fill(x as u8);
    digest!(
        fold(values),
        fold(bytes),
        bytes.contains(&0xff),
        bytes.is_ascii(),
        values.get(cut..2 * cut).map(<[u32]>::len),
        fold(values.windows(3).map(|w| w[0] ^ w[2])),
        fold(values.rchunks(cut + 1).map(|chunk| chunk[0])),
        bytes.split(|&byte| byte == 0).count(),
        bytes.starts_with(&[0, 0])
    )
}
