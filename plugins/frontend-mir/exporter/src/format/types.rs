//! Types and their layouts.

use serde::Serialize;

use super::{Int, TypeIndex, is_false};

#[derive(Serialize)]
pub struct Type {
    pub name: String,
    #[serde(flatten)]
    pub kind: TypeKind,
    pub size: u64,
    pub align: u64,
    #[serde(rename = "unsized", skip_serializing_if = "is_false")]
    pub is_unsized: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub uninhabited: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scalars: Vec<Scalar>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TypeKind {
    Bool,
    Char,
    Int {
        #[serde(skip_serializing_if = "is_false")]
        signed: bool,
    },
    Float,
    Pointer {
        pointee: TypeIndex,
        #[serde(skip_serializing_if = "is_false")]
        reference: bool,
        #[serde(skip_serializing_if = "is_false")]
        mutable: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        metadata: Option<&'static str>,
    },
    FnPointer,
    Array {
        element: TypeIndex,
        count: u64,
    },
    Slice {
        element: TypeIndex,
    },
    Dyn,
    Foreign {
        #[serde(skip_serializing_if = "is_false")]
        opaque: bool,
    },
    Struct {
        fields: Vec<Field>,
        #[serde(skip_serializing_if = "Option::is_none")]
        item: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        const_args: Vec<Int>,
        #[serde(skip_serializing_if = "Option::is_none")]
        packed: Option<u64>,
        #[serde(skip_serializing_if = "is_false")]
        simd: bool,
    },
    Union {
        fields: Vec<Field>,
        item: String,
    },
    Enum {
        variants: Vec<Variant>,
        discriminant_type: TypeIndex,
        #[serde(skip_serializing_if = "Option::is_none")]
        item: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        fields: Option<Vec<Field>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        tag: Option<Tag>,
        #[serde(skip_serializing_if = "Option::is_none")]
        only_variant: Option<usize>,
    },
}

#[derive(Serialize)]
pub struct Scalar {
    pub offset: u64,
    pub kind: &'static str,
    pub bits: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<(Int, Int)>,
    #[serde(skip_serializing_if = "is_false")]
    pub maybe_uninit: bool,
}

#[derive(Serialize)]
pub struct Field {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: TypeIndex,
    pub offset: u64,
}

#[derive(Serialize)]
pub struct Variant {
    pub name: String,
    pub discriminant: Int,
    pub fields: Vec<Field>,
    #[serde(skip_serializing_if = "is_false")]
    pub uninhabited: bool,
}

#[derive(Serialize)]
pub struct Tag {
    pub offset: u64,
    pub kind: &'static str,
    pub bits: u64,
    #[serde(skip_serializing_if = "is_false")]
    pub signed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub niche: Option<Niche>,
}

#[derive(Serialize)]
pub struct Niche {
    pub untagged: usize,
    pub first: usize,
    pub last: usize,
    pub start: Int,
}
