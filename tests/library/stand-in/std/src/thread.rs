//! The one thread that a test runs on.

use core::any::Any;
use core::cell::{Cell, LazyCell, RefCell};
use core::convert::Infallible;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicBool, Ordering};

use heap::boxed::Box;

pub type Result<T> = core::result::Result<T, Box<dyn Any + Send>>;

pub struct Thread;

static UNPARKED: AtomicBool = AtomicBool::new(false);

impl Thread {
    pub fn unpark(&self) {
        UNPARKED.store(true, Ordering::Release);
    }
}

pub fn current() -> Thread {
    Thread
}

pub fn park() {
    assert!(UNPARKED.swap(false, Ordering::Acquire), "no other thread could unpark this one");
}

/// Nothing runs after a panic.
pub fn panicking() -> bool {
    false
}

pub struct JoinHandle<T>(Infallible, PhantomData<T>);

impl<T> JoinHandle<T> {
    pub fn join(self) -> Result<T> {
        match self.0 {}
    }
}

pub fn spawn<T>(_action: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    panic!("a kernel cannot start a thread")
}

pub struct LocalKey<T>(pub LazyCell<T>);

// SAFETY: there is no other thread.
unsafe impl<T> Sync for LocalKey<T> {}

impl<T> LocalKey<T> {
    pub fn with<R>(&'static self, action: impl FnOnce(&T) -> R) -> R {
        action(&self.0)
    }
}

impl<T: Copy> LocalKey<Cell<T>> {
    pub fn get(&'static self) -> T {
        self.0.get()
    }

    pub fn set(&'static self, value: T) {
        self.0.set(value);
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<R>(&'static self, action: impl FnOnce(&T) -> R) -> R {
        action(&self.0.borrow())
    }

    pub fn with_borrow_mut<R>(&'static self, action: impl FnOnce(&mut T) -> R) -> R {
        action(&mut self.0.borrow_mut())
    }
}

pub macro thread_local($($visibility:vis static $name:ident: $type:ty = $value:expr);+ $(;)?) {
    $($visibility static $name: LocalKey<$type> = LocalKey(LazyCell::new(|| $value));)+
}
