//! Locks and channels for a program that has one thread, where waiting would never end.

use core::cell::{OnceCell, RefCell, RefMut};
use core::convert::Infallible;
use core::ops::{Deref, DerefMut};
use core::panic::RefUnwindSafe;
pub use core::sync::*;

pub use heap::sync::*;

#[derive(Debug, Default)]
pub struct Mutex<T: ?Sized>(RefCell<T>);

pub struct MutexGuard<'a, T: ?Sized>(RefMut<'a, T>);

// SAFETY: there is no other thread.
unsafe impl<T: ?Sized + Send> Sync for Mutex<T> {}
unsafe impl<T: ?Sized + Sync> Sync for MutexGuard<'_, T> {}
unsafe impl<T: Send + Sync> Sync for OnceLock<T> {}

impl<T: ?Sized> RefUnwindSafe for Mutex<T> {}

impl<T> Mutex<T> {
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    pub fn lock(&self) -> Result<MutexGuard<'_, T>, Infallible> {
        Ok(MutexGuard(self.0.borrow_mut()))
    }
}

impl<T: ?Sized> Deref for MutexGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized> DerefMut for MutexGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

#[derive(Default)]
pub struct OnceLock<T>(OnceCell<T>);

impl<T> OnceLock<T> {
    pub const fn new() -> Self {
        Self(OnceCell::new())
    }

    pub fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(make)
    }
}

pub mod mpsc {
    use core::convert::Infallible;
    use core::marker::PhantomData;

    pub struct End<T>(Infallible, PhantomData<T>);

    pub fn channel<T>() -> (End<T>, End<T>) {
        panic!("a kernel cannot start a thread to talk to")
    }

    impl<T> End<T> {
        pub fn send(&self, _value: T) -> Result<(), Infallible> {
            match self.0 {}
        }

        pub fn recv(&self) -> Result<T, Infallible> {
            match self.0 {}
        }
    }
}
