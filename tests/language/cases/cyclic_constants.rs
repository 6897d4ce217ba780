//! The cyclic statics again, in constant memory.
//@ use_constant_memory_space: true

#[path = "cyclic_statics.rs"]
mod statics;

pub use statics::run;
