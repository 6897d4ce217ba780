//! `std`'s hashers, with fixed keys so that every run is the same.

pub use core::hash::*;

#[derive(Clone, Debug, Default)]
pub struct DefaultHasher(SipHasher13);

impl DefaultHasher {
    pub fn new() -> Self {
        Self::default()
    }
}

impl Hasher for DefaultHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

pub type RandomState = BuildHasherDefault<DefaultHasher>;
