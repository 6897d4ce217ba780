//! X25519, the Edwards and Ristretto groups, and the field of scalars.

use core::hint::black_box;

use curve25519_dalek::edwards::CompressedEdwardsY;
use curve25519_dalek::{EdwardsPoint, MontgomeryPoint, RistrettoPoint, Scalar};

use crate::data::{bytes, hex};
use crate::support::fold;

/// The first vector of RFC 7748, section 5.2.
const SCALAR: [u8; 32] = hex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4");
const INPUT: [u8; 32] = hex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c");
const OUTPUT: [u8; 32] = hex("c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552");

pub fn run(x: u64) -> u64 {
    let (point, scalar) = if x == 0 { black_box((INPUT, SCALAR)) } else { (bytes(x), bytes(!x)) };
    let shared = MontgomeryPoint(point).mul_clamped(scalar).to_bytes();
    assert!(x != 0 || shared == OUTPUT);

    let (a, b) = (Scalar::from_bytes_mod_order_wide(&bytes(x)), Scalar::from_bytes_mod_order(shared));
    let public = EdwardsPoint::mul_base(&a);
    // What the check of a signature computes.
    let sum = EdwardsPoint::vartime_double_scalar_mul_basepoint(&b, &-public, &(a * b + Scalar::from(x)));
    let decoded = CompressedEdwardsY(bytes(x)).decompress();
    let ristretto = RistrettoPoint::from_uniform_bytes(&bytes(!x));
    digest!(
        fold(shared),
        fold((a.invert() - b).to_bytes()),
        fold((sum + decoded.unwrap_or(public)).compress().to_bytes()),
        decoded.map(|point| point.is_small_order()),
        fold(public.to_montgomery().to_bytes()),
        fold((ristretto + ristretto).compress().to_bytes())
    )
}
