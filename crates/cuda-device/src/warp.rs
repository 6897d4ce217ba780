//! Cooperation among the 32 lanes of a warp.
//!
//! A function with a `mask` waits for the lanes that it names. Each of them must make the same call with the same
//! mask, and the caller must be one of them. A function without a mask names all 32 lanes.

use crate::intrinsics::*;
use crate::thread::{blockDim_x, threadIdx_x};

pub(crate) const WARP_SIZE: u32 = 32;
const ALL_LANES: u32 = u32::MAX;

registers! {
    /// The caller's lane, from 0 to 31.
    lane_id: u32 = cuda_oxide_intrinsic_laneid;
    /// The mask of the lanes below the caller's.
    lanemask_lt: u32 = cuda_oxide_intrinsic_lanemask_lt;
    /// The mask of the caller's lane and those below it.
    lanemask_le: u32 = cuda_oxide_intrinsic_lanemask_le;
    /// The mask of the caller's lane.
    lanemask_eq: u32 = cuda_oxide_intrinsic_lanemask_eq;
    /// The mask of the caller's lane and those above it.
    lanemask_ge: u32 = cuda_oxide_intrinsic_lanemask_ge;
    /// The mask of the lanes above the caller's.
    lanemask_gt: u32 = cuda_oxide_intrinsic_lanemask_gt;
    /// The hardware slot that holds the warp now. It can change: to index data, use [`warp_id`].
    warpid: u32 = cuda_oxide_intrinsic_warpid;
    /// A bound on [`warpid`].
    nwarpid: u32 = cuda_oxide_intrinsic_nwarpid;
    /// The mask of the lanes that happen to execute this call together.
    active_mask: u32 = cuda_oxide_intrinsic_active_mask;
}

/// The warp's position in a 1-D block.
#[inline(always)]
pub fn warp_id() -> u32 {
    threadIdx_x() / WARP_SIZE
}

/// How many lanes of the caller's warp were launched, in a 1-D block. Only the last warp can have fewer than 32.
#[inline(always)]
pub fn live_lanes_1d() -> u32 {
    (blockDim_x() - warp_id() * WARP_SIZE).min(WARP_SIZE)
}

/// Waits for the lanes of `mask`, and makes their earlier writes visible to each other.
#[inline(always)]
pub fn sync_mask(mask: u32) {
    cuda_oxide_intrinsic_sync_warp(mask);
}

/// Whether `pred` holds in every lane of `mask`.
#[inline(always)]
pub fn all_sync(mask: u32, pred: bool) -> bool {
    cuda_oxide_intrinsic_vote_all(mask, pred as u32) != 0
}

/// Whether `pred` holds in any lane of `mask`.
#[inline(always)]
pub fn any_sync(mask: u32, pred: bool) -> bool {
    cuda_oxide_intrinsic_vote_any(mask, pred as u32) != 0
}

/// The lanes of `mask` in which `pred` holds.
#[inline(always)]
pub fn ballot_sync(mask: u32, pred: bool) -> u32 {
    cuda_oxide_intrinsic_vote_ballot(mask, pred as u32)
}

/// Whether `pred` holds in every lane.
#[inline(always)]
pub fn all(pred: bool) -> bool {
    all_sync(ALL_LANES, pred)
}

/// Whether `pred` holds in any lane.
#[inline(always)]
pub fn any(pred: bool) -> bool {
    any_sync(ALL_LANES, pred)
}

/// The lanes in which `pred` holds.
#[inline(always)]
pub fn ballot(pred: bool) -> u32 {
    ballot_sync(ALL_LANES, pred)
}

/// A value that crosses lanes as 32-bit words.
trait Words {
    fn map_words(self, exchange: impl Fn(u32) -> u32) -> Self;
}

impl Words for u32 {
    #[inline(always)]
    fn map_words(self, exchange: impl Fn(u32) -> u32) -> Self {
        exchange(self)
    }
}

impl Words for u64 {
    #[inline(always)]
    fn map_words(self, exchange: impl Fn(u32) -> u32) -> Self {
        u64::from(exchange(self as u32)) | (u64::from(exchange((self >> 32) as u32)) << 32)
    }
}

impl Words for f32 {
    #[inline(always)]
    fn map_words(self, exchange: impl Fn(u32) -> u32) -> Self {
        Self::from_bits(self.to_bits().map_words(exchange))
    }
}

impl Words for f64 {
    #[inline(always)]
    fn map_words(self, exchange: impl Fn(u32) -> u32) -> Self {
        Self::from_bits(self.to_bits().map_words(exchange))
    }
}

macro_rules! shuffles {
    ($(#[$doc:meta] $intrinsic:ident($b:ident) { $($type:ty: $whole:ident, $masked:ident;)* })*) => {$($(
        #[$doc]
        ///
        /// The result is unspecified if that lane is not in `mask`.
        #[inline(always)]
        pub fn $masked(mask: u32, v: $type, $b: u32) -> $type {
            v.map_words(#[inline(always)] |word| $intrinsic(mask, word, $b))
        }

        #[$doc]
        #[inline(always)]
        pub fn $whole(v: $type, $b: u32) -> $type {
            $masked(ALL_LANES, v, $b)
        }
    )*)*};
}

shuffles! {
    /// The `v` of lane `source % 32`.
    cuda_oxide_intrinsic_shuffle_idx(source) {
        u32: shuffle, shuffle_sync;
        u64: shuffle_u64, shuffle_u64_sync;
        f32: shuffle_f32, shuffle_f32_sync;
        f64: shuffle_f64, shuffle_f64_sync;
    }
    /// The `v` of lane `lane_id() ^ flip`.
    cuda_oxide_intrinsic_shuffle_bfly(flip) {
        u32: shuffle_xor, shuffle_xor_sync;
        u64: shuffle_xor_u64, shuffle_xor_u64_sync;
        f32: shuffle_xor_f32, shuffle_xor_f32_sync;
        f64: shuffle_xor_f64, shuffle_xor_f64_sync;
    }
    /// The `v` of lane `lane_id() + delta`, or the caller's own if that is past lane 31.
    cuda_oxide_intrinsic_shuffle_down(delta) {
        u32: shuffle_down, shuffle_down_sync;
        u64: shuffle_down_u64, shuffle_down_u64_sync;
        f32: shuffle_down_f32, shuffle_down_f32_sync;
        f64: shuffle_down_f64, shuffle_down_f64_sync;
    }
    /// The `v` of lane `lane_id() - delta`, or the caller's own if that is before lane 0.
    cuda_oxide_intrinsic_shuffle_up(delta) {
        u32: shuffle_up, shuffle_up_sync;
        u64: shuffle_up_u64, shuffle_up_u64_sync;
        f32: shuffle_up_f32, shuffle_up_f32_sync;
        f64: shuffle_up_f64, shuffle_up_f64_sync;
    }
}

#[inline(always)]
fn reduce<T: Words + Copy>(v: T, combine: impl Fn(T, T) -> T) -> T {
    let step = |v: T, flip| combine(v, v.map_words(|word| shuffle_xor(word, flip)));
    step(step(step(step(step(v, 16), 8), 4), 2), 1)
}

/// Folds towards lane 0, which then tells the others. No lane reads from one that is not live.
#[inline(always)]
fn reduce_partial<T: Words + Copy>(v: T, live_lanes: u32, combine: impl Fn(T, T) -> T) -> T {
    let (lane, live) = (lane_id(), live_lanes.clamp(1, WARP_SIZE));
    if lane >= live {
        return v;
    }
    let mask = ALL_LANES >> (WARP_SIZE - live);
    let read = |v: T, source| v.map_words(|word| shuffle_sync(mask, word, source));
    let step = |v: T, distance: u32| {
        let other = read(v, (lane + distance).min(live - 1));
        if lane + distance < live { combine(v, other) } else { v }
    };
    read(step(step(step(step(step(v, 16), 8), 4), 2), 1), 0)
}

macro_rules! reductions {
    ($($what:literal, $type:ty, $combine:expr => $whole:ident, $partial:ident;)*) => {$(
        #[doc = concat!("The ", $what, " of `v` over all 32 lanes. Every lane gets it.")]
        #[inline(always)]
        pub fn $whole(v: $type) -> $type {
            reduce(v, $combine)
        }

        #[doc = concat!("The ", $what, " of `v` over lanes `0..live_lanes`. Each of them gets it.")]
        ///
        /// `live_lanes` is clamped to `1..=32`. A lane beyond it takes no part, and gets its own `v` back.
        #[inline(always)]
        pub fn $partial(v: $type, live_lanes: u32) -> $type {
            reduce_partial(v, live_lanes, $combine)
        }
    )*};
}

reductions! {
    "sum", f32, |a, b| a + b => reduce_sum_f32, reduce_sum_f32_partial;
    "sum", f64, |a, b| a + b => reduce_sum_f64, reduce_sum_f64_partial;
    "maximum", f32, f32::max => reduce_max_f32, reduce_max_f32_partial;
    "maximum", f64, f64::max => reduce_max_f64, reduce_max_f64_partial;
    "minimum", f32, f32::min => reduce_min_f32, reduce_min_f32_partial;
    "minimum", f64, f64::min => reduce_min_f64, reduce_min_f64_partial;
}
