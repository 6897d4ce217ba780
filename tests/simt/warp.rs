//! Shuffles, votes, lane masks and reductions.

use cuda_device::warp::*;
use cuda_device::{DisjointSlice, WarpIndex, index_1d, kernel, warp_index};

macro_rules! shuffles {
    ($kernel:ident, $type:ty, $idx:ident, $xor:ident, $down:ident, $up:ident, $idx_sync:ident, $xor_sync:ident) => {
        #[kernel]
        fn $kernel(values: &[$type], mut out: DisjointSlice<[$type; 5]>) {
            let (v, lane) = (values[index_1d().get()], lane_id());
            let halves =
                if lane < 16 { $idx_sync(0xffff, v, 15 - lane) } else { $xor_sync(0xffff_0000, v, 1) };
            *out.get_mut(index_1d()).unwrap() =
                [$idx(v, lane * 7 + 3), $xor(v, 21), $down(v, 3), $up(v, 6), halves];
        }
    };
}

shuffles!(
    shuffles_uint32,
    u32,
    shuffle,
    shuffle_xor,
    shuffle_down,
    shuffle_up,
    shuffle_sync,
    shuffle_xor_sync
);
shuffles! { shuffles_uint64, u64, shuffle_u64, shuffle_xor_u64, shuffle_down_u64, shuffle_up_u64,
shuffle_u64_sync, shuffle_xor_u64_sync }
shuffles! { shuffles_float32, f32, shuffle_f32, shuffle_xor_f32, shuffle_down_f32, shuffle_up_f32,
shuffle_f32_sync, shuffle_xor_f32_sync }
shuffles! { shuffles_float64, f64, shuffle_f64, shuffle_xor_f64, shuffle_down_f64, shuffle_up_f64,
shuffle_f64_sync, shuffle_xor_f64_sync }

/// The last three votes are among the lanes of the caller's parity.
#[kernel]
fn votes(flags: &[bool], mut out: DisjointSlice<[u32; 6]>) {
    let flag = flags[index_1d().get()];
    let among = |mask| [all_sync(mask, flag).into(), any_sync(mask, flag).into(), ballot_sync(mask, flag)];
    let [a, b, c] = if lane_id() % 2 == 0 { among(0x5555_5555) } else { among(0xaaaa_aaaa) };
    *out.get_mut(index_1d()).unwrap() = [all(flag).into(), any(flag).into(), ballot(flag), a, b, c];
}

#[kernel]
fn lanes(mut out: DisjointSlice<[u32; 10]>) {
    let live = u32::MAX >> (32 - live_lanes_1d());
    // Which lanes run together is not promised, but the caller is one of them, and all were launched.
    let active = active_mask();
    let plausible = active & lanemask_eq() != 0 && active & !live == 0;
    *out.get_mut(index_1d()).unwrap() = [
        lane_id(),
        warp_id(),
        live_lanes_1d(),
        lanemask_lt(),
        lanemask_le(),
        lanemask_eq(),
        lanemask_ge(),
        lanemask_gt(),
        plausible.into(),
        (warpid() < nwarpid()).into(),
    ];
}

#[kernel]
fn full_reductions(values: &[f64], mut out: DisjointSlice<[f64; 6]>) {
    let v = values[index_1d().get()];
    let [a, b, c] =
        [reduce_sum_f32(v as f32), reduce_max_f32(v as f32), reduce_min_f32(v as f32)].map(f64::from);
    *out.get_mut(index_1d()).unwrap() = [a, b, c, reduce_sum_f64(v), reduce_max_f64(v), reduce_min_f64(v)];
}

#[kernel]
fn partial_reductions(values: &[f64], mut out: DisjointSlice<[f64; 6]>) {
    let (v, live) = (values[index_1d().get()], live_lanes_1d());
    *out.get_mut(index_1d()).unwrap() = [
        reduce_sum_f32_partial(v as f32, live).into(),
        reduce_max_f32_partial(v as f32, live).into(),
        reduce_min_f32_partial(v as f32, live).into(),
        reduce_sum_f64_partial(v, live),
        reduce_max_f64_partial(v, live),
        reduce_min_f64_partial(v, live),
    ];
}

#[kernel]
fn warp_leaders(mut out: DisjointSlice<u64, WarpIndex>) {
    if let Some(slot) = warp_index().and_then(|index| out.get_mut(index)) {
        *slot = index_1d().get() as u64;
    }
}
