//! A launch's arguments, as the bytes of the entry's parameters.

use std::any::type_name;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use cuda_core::{DeviceBuffer, sys};
use cuda_device::IndexSpace;

use crate::requirement::Breach;
use crate::{DisjointArgument, ShapeOf, SliceShape};

/// What a kernel can take by value: any `Copy` type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed to a kernel by value, since it is not `Copy`",
    note = "in a kernel's parameters, write `&[T]`, `&mut [T]` and `DisjointSlice<T>` out, and not through an alias",
    note = "in `cuda_launch!`, pass a buffer as `slice(buffer)` or `slice_mut(buffer)`"
)]
pub trait KernelValue: Copy {}

#[diagnostic::do_not_recommend]
impl<T: Copy> KernelValue for T {}

/// A copy of a launch's arguments, in order. It borrows nothing, and keeps no buffer alive.
#[derive(Clone, Debug, Default)]
pub struct KernelArguments {
    /// A value's padding is uninitialized. The driver only copies these, so they need not have its alignment.
    words: Vec<MaybeUninit<u64>>,
    pub(crate) slots: Vec<Slot>,
    last_len: usize,
    /// The address and the device's ordinal of each `DeviceBuffer` among them.
    pub(crate) buffers: Vec<(sys::CUdeviceptr, usize)>,
    pub(crate) breach: Option<Breach>,
}

/// One parameter of the entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    word: usize,
    pub size: usize,
    /// Of the value that it is, or is a part of.
    pub type_name: &'static str,
    /// It is the address of a reference to a slice, which was given as a value. The next has the length.
    pub is_host_slice: bool,
    /// The bytes of the slice that it is the address of. 0 for anything else, and for atomics and cells.
    pub plain_bytes: usize,
}

impl KernelArguments {
    /// No arguments.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value, unless it is zero-sized.
    pub fn value<T: KernelValue>(&mut self, value: &T) {
        let (word, size) = (self.words.len(), size_of::<T>());
        if size == 0 {
            return;
        }
        self.words.resize(word + size.div_ceil(8), MaybeUninit::new(0));
        // SAFETY: the room was just made.
        unsafe { self.words.as_mut_ptr().add(word).cast::<T>().write_unaligned(*value) };
        self.slots.push(Slot {
            word,
            size,
            type_name: type_name::<T>(),
            is_host_slice: false,
            plain_bytes: 0,
        });
    }

    /// Adds a slice of `len` elements.
    pub fn slice<T>(&mut self, address: sys::CUdeviceptr, len: usize) {
        // The kernel makes a reference of it, which is aligned and not null even if it is empty.
        let is_empty = len == 0 || size_of::<T>() == 0;
        let is_usable = address != 0 && address.is_multiple_of(align_of::<T>() as u64);
        self.value(&(if is_empty && !is_usable { align_of::<T>() } else { address as usize } as *const T));
        if !["Atomic", "Cell"].iter().any(|name| type_name::<T>().contains(name)) {
            let slot = self.slots.len() - 1;
            self.slots[slot].plain_bytes = len.saturating_mul(size_of::<T>());
        }
        self.value(&len);
        self.last_len = len;
    }

    /// Adds a whole buffer as a slice.
    pub fn buffer<T>(&mut self, buffer: &DeviceBuffer<T>) {
        self.buffers.push((buffer.cu_deviceptr(), buffer.context().ordinal()));
        self.slice::<T>(buffer.cu_deviceptr(), buffer.len());
    }

    /// Adds what follows the length of a `DisjointSlice`.
    pub fn shape(&mut self, shape: impl SliceShape) {
        shape.push(self);
    }

    /// Adds a `DisjointSlice<T, Space>`.
    pub fn disjoint<T, Space: IndexSpace<Data: SliceShape>>(
        &mut self,
        argument: DisjointArgument<'_, T, Space>,
    ) {
        let (buffer, shape) = ShapeOf::<Space>::split(argument);
        self.buffer(buffer);
        self.shape(shape);
    }

    /// The length of the latest slice.
    #[doc(hidden)]
    pub fn last_len(&self) -> u64 {
        self.last_len as u64
    }

    /// Makes the slots those of an entry whose parameters have these sizes, or says why they are not.
    pub(crate) fn fit(&mut self, sizes: &[usize]) -> Result<(), String> {
        for (i, &expected) in sizes.iter().enumerate() {
            let Some(&slot @ Slot { word, size, type_name, .. }) = self.slots.get(i) else { break };
            // A pointer to a slice is two parameters, also behind an alias or a type parameter.
            if (size, expected) == (16, 8) && type_name.starts_with(['&', '*']) {
                self.slots[i] = Slot { size: 8, is_host_slice: type_name.starts_with('&'), ..slot };
                self.slots.insert(i + 1, Slot { word: word + 1, size: 8, ..slot });
            }
        }
        if self.slots.iter().map(|slot| slot.size).eq(sizes.iter().copied()) {
            return Ok(());
        }
        let given =
            Vec::from_iter(self.slots.iter().map(|slot| format!("{} for `{}`", slot.size, slot.type_name)));
        Err(format!(
            "its entry takes parameters of {sizes:?} bytes, but the arguments have [{}]. A slice counts as an address \
             and a length, and a buffer that a pass appended as one more address",
            given.join(", ")
        ))
    }

    /// Another device's buffer would not wait for the kernel before it is freed.
    pub(crate) fn require_device(&self, device: usize) -> Result<(), String> {
        match self.buffers.iter().find(|&&(_, other)| other != device) {
            Some((_, other)) => {
                Err(format!("it is loaded on device {device}, but a buffer is on device {other}"))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn bytes(&self, slot: usize) -> &[MaybeUninit<u8>] {
        let Slot { word, size, .. } = self.slots[slot];
        // SAFETY: the slot lies within the words.
        unsafe { std::slice::from_raw_parts(self.words[word..].as_ptr().cast(), size) }
    }

    /// The driver only reads through these.
    pub(crate) fn pointers(&self) -> Vec<*mut c_void> {
        (0..self.slots.len()).map(|slot| self.bytes(slot).as_ptr().cast_mut().cast()).collect()
    }
}
