//! Stopping a launch.

/// Ends the launch at once. The host sees an error when it next synchronizes.
#[inline(always)]
pub fn trap() -> ! {
    crate::intrinsics::cuda_oxide_intrinsic_trap()
}
