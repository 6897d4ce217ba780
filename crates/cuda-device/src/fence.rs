//! Fences: other threads see the caller's earlier memory accesses before its later ones. None of them waits.

use crate::intrinsics::{cuda_oxide_intrinsic_atomic_fence, ordering::SEQ_CST, scope};

/// Orders accesses for the threads of the caller's block.
#[inline(always)]
pub fn threadfence_block() {
    cuda_oxide_intrinsic_atomic_fence::<SEQ_CST, { scope::BLOCK }>();
}

/// Orders accesses for all threads of the device.
#[inline(always)]
pub fn threadfence() {
    cuda_oxide_intrinsic_atomic_fence::<SEQ_CST, { scope::DEVICE }>();
}

/// Orders accesses for the host and for other devices too.
#[inline(always)]
pub fn threadfence_system() {
    cuda_oxide_intrinsic_atomic_fence::<SEQ_CST, { scope::SYSTEM }>();
}
