//! The output, key for key as `docs/mir-format.md` describes it.

mod assembly;
mod body;
mod crates;
mod sources;
mod types;

pub use assembly::*;
pub use body::*;
pub use crates::{DeviceCrate, DeviceCrates};
use serde::{Serialize, Serializer};
pub use sources::{KernelSource, Sources};
pub use types::*;

pub const NAME: &str = "oxide-mir";
pub const VERSION: u32 = 1;

pub type TypeIndex = usize;
pub type SpanIndex = usize;
pub type AllocationIndex = usize;
pub type FunctionIndex = usize;

/// An integer's bits, written as a string because JSON readers round large numbers.
#[derive(Clone, Copy)]
pub struct Int(pub u128);

impl Serialize for Int {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// What a GPU cannot do, as a noun phrase, and the remedy if there is one.
#[derive(Clone, Serialize)]
pub struct Refusal {
    pub what: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    help: &'static str,
}

impl Refusal {
    pub fn new(what: impl Into<String>, help: &'static str) -> Self {
        Self { what: what.into(), help }
    }
}

fn is_false(flag: &bool) -> bool {
    !flag
}

#[derive(Serialize)]
pub struct Module {
    pub format: &'static str,
    pub version: u32,
    #[serde(rename = "crate")]
    pub crate_name: String,
    pub target: String,
    pub arch: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub single_source: bool,
    pub files: Vec<File>,
    pub spans: Vec<(usize, usize, usize)>,
    pub types: Vec<Type>,
    pub allocations: Vec<Allocation>,
    pub functions: Vec<Function>,
    pub kernels: Vec<Kernel>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exports: Vec<Export>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub statics: Vec<AllocationIndex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub support: Vec<Support>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct File {
    pub path: String,
    pub user: bool,
}

#[derive(Serialize)]
pub struct Support {
    pub symbol: &'static str,
    pub function: FunctionIndex,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Export {
    Function { name: String, function: FunctionIndex },
    Withheld { name: String, withheld: String },
}

#[derive(Serialize)]
pub struct Kernel {
    pub name: String,
    pub function: FunctionIndex,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Allocation {
    Memory(Memory),
    Static {
        name: String,
        #[serde(rename = "type")]
        ty: TypeIndex,
        span: SpanIndex,
        #[serde(skip_serializing_if = "Option::is_none")]
        section: Option<String>,
        #[serde(skip_serializing_if = "is_false")]
        uninit: bool,
        #[serde(flatten)]
        memory: Memory,
    },
    Function {
        function: FunctionIndex,
    },
    Address,
    Unsupported(Refusal),
}

#[derive(Serialize)]
pub struct Memory {
    pub bytes: String,
    pub align: u64,
    pub relocations: Vec<Relocation>,
    #[serde(skip_serializing_if = "is_false")]
    pub mutable: bool,
}

#[derive(Serialize)]
pub struct Relocation {
    pub offset: u64,
    pub allocation: AllocationIndex,
}

#[derive(Serialize)]
pub struct Function {
    pub name: String,
    pub symbol: String,
    #[serde(rename = "crate")]
    pub crate_name: String,
    pub item: String,
    pub span: SpanIndex,
    #[serde(flatten)]
    pub kind: FunctionKind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FunctionKind {
    Body(Body),
    Intrinsic {
        type_args: Vec<TypeIndex>,
        const_args: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        fallback: Option<FunctionIndex>,
    },
    Device {
        type_args: Vec<TypeIndex>,
        const_args: Vec<String>,
    },
    Foreign {
        #[serde(skip_serializing_if = "Option::is_none")]
        lang: Option<String>,
        #[serde(skip_serializing_if = "is_false")]
        variadic: bool,
        #[serde(skip_serializing_if = "is_false")]
        linked: bool,
        params: Vec<TypeIndex>,
        result: TypeIndex,
        #[serde(skip_serializing_if = "Option::is_none")]
        fallback: Option<FunctionIndex>,
    },
    Unsupported {
        what: String,
    },
}
