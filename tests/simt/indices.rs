//! Thread coordinates, and index spaces under launches of the right and the wrong shape.

use cuda_device::atomic::{AtomicOrdering, DeviceAtomicU32};
use cuda_device::*;

#[kernel]
fn coordinates(out: &mut [[u32; 13]]) {
    let block = (blockIdx_z() * gridDim_y() + blockIdx_y()) * gridDim_x() + blockIdx_x();
    let thread = ((block * blockDim_z() + threadIdx_z()) * blockDim_y() + threadIdx_y()) * blockDim_x()
        + threadIdx_x();
    out[thread as usize] = [
        blockIdx_z(),
        blockIdx_y(),
        blockIdx_x(),
        threadIdx_z(),
        threadIdx_y(),
        threadIdx_x(),
        gridDim_z(),
        gridDim_y(),
        gridDim_x(),
        blockDim_z(),
        blockDim_y(),
        blockDim_x(),
        (smid() < nsmid()).into(),
    ];
}

#[device]
fn position() -> u64 {
    (index_2d_row() * 1000 + index_2d_col()) as u64
}

// These add, so that an element with two owners shows.
#[kernel]
fn fixed_rows(mut out: DisjointSlice<[u64; 2], Index2D<21>>) {
    if let Some((cell, index)) = out.get_mut_indexed() {
        *cell = [cell[0] + position(), cell[1] + index.get() as u64];
    }
}

#[kernel]
fn runtime_rows(mut out: DisjointSlice<u64, Runtime2DIndex>, mut narrow: DisjointSlice<u64, Runtime2DIndex>) {
    if let Some(index) = index_2d_runtime(&out) {
        let value = (index.row() * 1000 + index.col()) as u64;
        out.get_mut(index).into_iter().for_each(|cell| *cell += value);
    }
    // An index made for a wider slice must not reach into the next row of this one.
    if let Some(cell) = index_2d_runtime(&out).and_then(|index| narrow.get_mut(index)) {
        *cell += position();
    }
}

/// Counts the threads to which each index space gives an element.
#[kernel]
fn owners(mut elements: DisjointSlice<u8>, counts: &[DeviceAtomicU32]) {
    let mut units = unsafe { DisjointSlice::<()>::from_raw_parts(core::ptr::dangling_mut(), usize::MAX) };
    let valid = [
        elements.get_mut(index_1d()).is_some(),
        index_1d().get() != usize::MAX,
        index_1d().in_bounds(10),
        index_2d::<6>().is_some(),
        warp_index().is_some(),
        units.get_mut(index_1d()).is_some(),
    ];
    for (count, valid) in counts.iter().zip(valid) {
        count.fetch_add(valid.into(), AtomicOrdering::Relaxed);
    }
}
