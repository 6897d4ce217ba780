//! Does a linker's work: finds what an `extern` block refers to.

use std::collections::HashMap;

use rustc_hir::LangItem;
use rustc_hir::def::DefKind;
use rustc_middle::middle::codegen_fn_attrs::CodegenFnAttrFlags;
use rustc_span::Symbol;
use rustc_span::def_id::{CrateNum, DefId};

use super::Compiler;

/// Who wins when several crates define a symbol.
#[derive(PartialEq, PartialOrd)]
enum Strength {
    CompilerBuiltins,
    Runtime,
    Program,
}

impl Compiler<'_> {
    /// The `#[no_mangle]` or `#[export_name]` definition that a linker would give to `declaration`.
    pub(super) fn linked_definition(&self, declaration: DefId) -> Option<DefId> {
        let name = self.link_name(declaration)?;
        let definition = *self.link_names.get_or_init(|| self.find_link_names()).get(&name)?;
        (self.tcx.is_static(definition) == self.tcx.is_static(declaration)).then_some(definition)
    }

    /// A function at the root of the device runtime.
    pub(super) fn runtime_function(&self, name: &str) -> Option<DefId> {
        let runtime = self.tcx.crates(()).iter().find(|&&krate| self.is_runtime(krate))?;
        let children = self.tcx.module_children(runtime.as_def_id());
        children.iter().find(|child| child.ident.as_str() == name)?.res.opt_def_id()
    }

    fn is_runtime(&self, krate: CrateNum) -> bool {
        self.tcx.crate_name(krate).as_str() == "oxide_runtime" && !self.user_crates.contains(&krate)
    }

    /// None for the panic handler, since the importer chooses what a panic does.
    fn link_name(&self, item: DefId) -> Option<Symbol> {
        let attributes = self.tcx.codegen_fn_attrs(item);
        let is_plain = self.tcx.is_foreign_item(item)
            || (attributes.flags)
                .intersects(CodegenFnAttrFlags::NO_MANGLE | CodegenFnAttrFlags::RUSTC_STD_INTERNAL_SYMBOL);
        let name = attributes.symbol_name.or_else(|| is_plain.then(|| self.tcx.item_name(item)));
        name.filter(|&name| Some(name) != LangItem::PanicImpl.link_name())
    }

    fn is_linkable(&self, item: DefId) -> bool {
        let tcx = self.tcx;
        match tcx.def_kind(item) {
            DefKind::Fn | DefKind::AssocFn => {
                tcx.is_mir_available(item)
                    && !tcx.generics_of(item).requires_monomorphization(tcx)
                    && !self.serves_only_the_host(item)
            }
            DefKind::Static { nested, .. } => !nested,
            _ => false,
        }
    }

    /// A `#[global_allocator]` that was compiled for the host, or a part of `std`'s own runtime.
    fn serves_only_the_host(&self, function: DefId) -> bool {
        let flags = self.tcx.codegen_fn_attrs(function).flags;
        flags.contains(CodegenFnAttrFlags::RUSTC_STD_INTERNAL_SYMBOL) && !self.tcx.sess.target.is_like_gpu
    }

    fn strength(&self, krate: CrateNum) -> Strength {
        if self.tcx.is_compiler_builtins(krate) {
            Strength::CompilerBuiltins
        } else if self.is_runtime(krate) {
            Strength::Runtime
        } else {
            Strength::Program
        }
    }

    fn find_link_names(&self) -> HashMap<Symbol, DefId> {
        let mut names = HashMap::new();
        for item in self.definitions(|_| true).into_iter().filter(|&item| self.is_linkable(item)) {
            let Some(name) = self.link_name(item) else { continue };
            let chosen = names.entry(name).or_insert(item);
            if self.strength(chosen.krate) < self.strength(item.krate) {
                *chosen = item;
            }
        }
        names
    }
}
