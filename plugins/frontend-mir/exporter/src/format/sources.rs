//! Each kernel's Rust text, as in `docs/frontend.md`.

use serde::Serialize;

#[derive(Serialize)]
pub struct Sources {
    format: &'static str,
    version: u32,
    kernels: Vec<KernelSource>,
}

#[derive(Serialize)]
pub struct KernelSource {
    pub name: String,
    pub file: String,
    /// Where `text` starts.
    pub line: usize,
    /// Empty if the file cannot be read.
    pub text: String,
}

impl Sources {
    pub fn new(kernels: Vec<KernelSource>) -> Self {
        Self { format: "oxide-sources", version: 1, kernels }
    }
}
