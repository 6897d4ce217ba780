//! What `rustc_public` lacks or gets wrong, asked of `TyCtxt`.
//!
//! No other module names the compiler's internals: this one takes and returns `rustc_public`'s handles,
//! so a new Rust version changes only this folder.

mod assembly;
mod bodies;
mod callees;
mod constants;
mod device_functions;
mod driver;
mod functions;
mod host_assembly;
mod host_cpu;
mod instances;
mod interface;
mod item_text;
mod items;
mod layouts;
mod links;
mod panics;
mod program;
mod spans;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::Display;

pub use assembly::{Assembly, AssemblyRole};
pub use bodies::{MonoBody, Special};
pub use callees::{CallTarget, Unsizing};
pub use constants::{Contents, Global, Memory, Value};
pub use driver::run;
pub use functions::Definition;
pub use item_text::item_around;
pub use items::KERNEL_PREFIX;
pub use layouts::TypeNumbering;
use rustc_middle::ty::print::{with_no_trimmed_paths, with_no_visible_paths};
use rustc_middle::ty::{TyCtxt, TypingEnv};
use rustc_public::rustc_internal::internal;
use rustc_public::ty::Span;
use rustc_span::Symbol;
use rustc_span::def_id::{CrateNum, DefId, LOCAL_CRATE};

pub struct Compiler<'tcx> {
    tcx: TyCtxt<'tcx>,
    env: TypingEnv<'tcx>,
    user_crates: Vec<CrateNum>,
    /// Rust's own library.
    standard_crates: Vec<CrateNum>,
    /// In a single-source program, the crate whose module this is. Otherwise the module is every crate's.
    owner: Option<CrateNum>,
    kernel_items: OnceCell<Vec<(DefId, String)>>,
    link_names: OnceCell<HashMap<Symbol, DefId>>,
    device_functions: OnceCell<device_functions::DeviceFunctions>,
}

impl Compiler<'_> {
    pub fn crate_name(&self) -> String {
        self.tcx.crate_name(self.owner.unwrap_or(LOCAL_CRATE)).to_string()
    }

    pub fn target(&self) -> String {
        self.tcx.sess.opts.target_triple.tuple().to_owned()
    }

    pub fn recursion_limit(&self) -> usize {
        self.tcx.recursion_limit().0
    }

    pub fn has_errors(&self) -> bool {
        self.tcx.dcx().has_errors().is_some()
    }

    pub fn error(&self, message: String) {
        self.tcx.dcx().err(message);
    }

    pub fn error_at(&self, span: Span, message: String) {
        self.tcx.dcx().span_err(internal(self.tcx, span), message);
    }

    pub fn note_at(&self, span: Span, message: &'static str) {
        self.tcx.dcx().span_note(internal(self.tcx, span), message);
    }
}

/// Prints paths as they are defined, so that a name does not depend on who re-exports it.
fn display(value: impl Display) -> String {
    with_no_visible_paths!(with_no_trimmed_paths!(value.to_string()))
}
