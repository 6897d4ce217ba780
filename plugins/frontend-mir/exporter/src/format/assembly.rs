//! Inline assembly.

use serde::Serialize;

use super::{AllocationIndex, Operand, Place, SpanIndex, is_false};

#[derive(Serialize)]
pub struct Assembly {
    pub lines: Vec<AssemblyLine>,
    pub operands: Vec<AssemblyOperand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<usize>,
    #[serde(skip_serializing_if = "is_false")]
    pub pure: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub nomem: bool,
}

#[derive(Serialize)]
pub struct AssemblyLine {
    pub span: SpanIndex,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    Text(String),
    Operand(usize),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AssemblyOperand {
    Register {
        bits: u32,
        #[serde(skip_serializing_if = "is_false")]
        written: bool,
        #[serde(skip_serializing_if = "is_false")]
        late: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        input: Option<Operand>,
        #[serde(skip_serializing_if = "Option::is_none")]
        output: Option<Place>,
    },
    Constant,
    Symbol {
        allocation: AllocationIndex,
    },
    Label {
        target: usize,
    },
}
