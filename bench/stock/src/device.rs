//! Stand-ins for `cuda-device`. The index functions do less than ours, which also check the launch's shape.

pub struct DisjointSlice<'a, T>(pub &'a mut [T]);

impl<T> DisjointSlice<'_, T> {
    pub fn get_mut_indexed(&mut self) -> Option<(&mut T, thread::Index)> {
        Some((self.0.get_mut(thread::index_1d().get())?, thread::index_1d()))
    }
}

#[allow(non_snake_case)]
pub mod thread {
    use core::arch::nvptx::*;

    pub struct Index(usize);

    impl Index {
        pub fn get(&self) -> usize {
            self.0
        }
    }

    pub fn threadIdx_x() -> u32 {
        unsafe { _thread_idx_x() }
    }

    pub fn blockDim_x() -> u32 {
        unsafe { _block_dim_x() }
    }

    pub fn gridDim_x() -> u32 {
        unsafe { _grid_dim_x() }
    }

    pub fn index_1d() -> Index {
        Index(index_2d_col())
    }

    pub fn index_2d_col() -> usize {
        unsafe { _block_idx_x() as usize * _block_dim_x() as usize + _thread_idx_x() as usize }
    }

    pub fn index_2d_row() -> usize {
        unsafe { _block_idx_y() as usize * _block_dim_y() as usize + _thread_idx_y() as usize }
    }
}

pub mod warp {
    pub fn shuffle_down_f32(value: f32, distance: u32) -> f32 {
        let other;
        unsafe {
            core::arch::asm!(
                "shfl.sync.down.b32 {}, {}, {}, 31, -1;",
                out(reg32) other, in(reg32) value, in(reg32) distance
            );
        }
        other
    }
}

pub mod atomic {
    pub use core::sync::atomic::Ordering as AtomicOrdering;

    #[repr(transparent)]
    pub struct DeviceAtomicF32(core::cell::UnsafeCell<f32>);

    impl DeviceAtomicF32 {
        pub fn fetch_add(&self, value: f32, _relaxed: AtomicOrdering) {
            unsafe { core::arch::asm!("red.add.f32 [{}], {};", in(reg64) self.0.get(), in(reg32) value) };
        }
    }
}

pub mod vector {
    #[repr(C, align(16))]
    #[derive(Clone, Copy)]
    pub struct F32x4(pub [f32; 4]);
}

impl f32 {
    #[rustc_allow_incoherent_impl]
    pub fn sqrt(self) -> f32 {
        core::intrinsics::sqrtf32(self)
    }
}
