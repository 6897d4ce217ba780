//! Memory that the threads of one block share.

use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::ops::{Index, IndexMut};

/// Tells the compiler to put the static that holds it in shared memory, aligned to at least `ALIGN`.
#[allow(non_camel_case_types)]
struct cuda_oxide_shared<const ALIGN: usize>;

/// `N` elements in shared memory, aligned to `ALIGN` bytes, or like `T` if that is 0.
///
/// Declare it as a `static mut`. Each block has its own copy, which starts uninitialized: write an element before
/// reading it, with [`sync_threads`](crate::sync_threads) in between if another thread does the reading. An index
/// out of range fails the launch.
///
/// ```
/// use cuda_device::{DisjointSlice, SharedArray, kernel, thread};
///
/// /// Reverses each block of 64 elements.
/// #[kernel]
/// fn reverse(input: &[u32], mut output: DisjointSlice<u32>) {
///     static mut STAGE: SharedArray<u32, 64> = SharedArray::UNINIT;
///     let me = thread::threadIdx_x() as usize;
///     unsafe { STAGE[me] = input[thread::index_1d().get()] };
///     thread::sync_threads();
///     if let Some(element) = output.get_mut(thread::index_1d()) {
///         *element = unsafe { STAGE[63 - me] };
///     }
/// }
/// ```
///
/// A plain `static` would let safe code race, and is refused:
///
/// ```compile_fail,E0277
/// static STAGE: cuda_device::SharedArray<u32, 64> = cuda_device::SharedArray::UNINIT;
/// ```
///
/// So is an alignment that is no power of two:
///
/// ```compile_fail,E0080
/// static mut STAGE: cuda_device::SharedArray<u32, 64, 24> = cuda_device::SharedArray::UNINIT;
/// ```
#[repr(C)]
pub struct SharedArray<T, const N: usize, const ALIGN: usize = 0> {
    elements: UnsafeCell<MaybeUninit<[T; N]>>,
    placement: cuda_oxide_shared<ALIGN>,
}

impl<T, const N: usize, const ALIGN: usize> SharedArray<T, N, ALIGN> {
    /// The initializer of a `static mut`, and of nothing else.
    #[allow(clippy::declare_interior_mutable_const)]
    pub const UNINIT: Self = {
        assert!(
            ALIGN == 0 || ALIGN.is_power_of_two(),
            "the alignment of a SharedArray is 0 or a power of two"
        );
        Self { elements: UnsafeCell::new(MaybeUninit::uninit()), placement: cuda_oxide_shared }
    };

    /// The address of element 0.
    #[inline(always)]
    pub fn as_ptr(&self) -> *const T {
        self.elements.get().cast()
    }

    /// The address of element 0.
    #[inline(always)]
    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.elements.get().cast()
    }

    /// The address of element 0, without making a reference to the array.
    ///
    /// # Safety
    /// `this` must point at a `SharedArray`, as `&raw mut` of its static does.
    #[inline(always)]
    pub unsafe fn as_raw_mut_ptr(this: *mut Self) -> *mut T {
        this.cast()
    }

    #[inline(always)]
    #[track_caller]
    fn element(&self, index: usize) -> *mut T {
        assert!(index < N, "index out of bounds in a SharedArray");
        // SAFETY: the element lies inside the array.
        unsafe { self.elements.get().cast::<T>().add(index) }
    }
}

impl<T, const N: usize, const ALIGN: usize> Index<usize> for SharedArray<T, N, ALIGN> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        // SAFETY: whoever names the `static mut` answers for initialization and for races.
        unsafe { &*self.element(index) }
    }
}

impl<T, const N: usize, const ALIGN: usize> IndexMut<usize> for SharedArray<T, N, ALIGN> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        // SAFETY: as in `index`.
        unsafe { &mut *self.element(index) }
    }
}
