//! Monomorphizes a body. `Instance::body` would evaluate constants in dead blocks, skip the required
//! ones, keep overflow checks that are off, and panic on tail calls.

use std::collections::HashMap;

use rustc_middle::mir::visit::{PlaceContext, Visitor};
use rustc_middle::mir::{self, BasicBlock, TerminatorKind};
use rustc_middle::ty::{self, EarlyBinder};
use rustc_public::rustc_internal::stable;

use super::Compiler;

pub struct MonoBody {
    /// Blocks that this instance cannot reach are empty, and end in `Unreachable`.
    pub body: rustc_public::mir::Body,
    /// By block, what really stands where the body has a placeholder terminator.
    pub unsupported: HashMap<usize, &'static str>,
}

impl<'tcx> Compiler<'tcx> {
    /// The error is a phrase for what makes the whole function unsupported.
    pub(super) fn body(&self, instance: ty::Instance<'tcx>) -> Result<MonoBody, &'static str> {
        let tcx = self.tcx;
        let generic = tcx.instance_mir(instance.def);
        if !self.check_required_constants(instance, generic) {
            return Err("a function with a constant that failed to evaluate");
        }
        if self.is_variadic(instance) {
            return Err("a C-variadic function");
        }
        let mut body = generic.clone();
        let unsupported = self.keep_what_runs(instance, &mut body);
        let mut binders = FindUnsafeBinders(false);
        binders.visit_body(&body);
        if binders.0 {
            return Err("an unsafe binder");
        }
        let body =
            instance.instantiate_mir_and_normalize_erasing_regions(tcx, self.env, EarlyBinder::bind(body));
        Ok(MonoBody { body: stable(&body), unsupported })
    }

    fn is_variadic(&self, instance: ty::Instance<'tcx>) -> bool {
        let item = instance.def_id();
        matches!(self.tcx.def_kind(item), rustc_hir::def::DefKind::Fn | rustc_hir::def::DefKind::AssocFn)
            && self.tcx.fn_sig(item).skip_binder().c_variadic()
    }

    /// A failed `const` assertion is an error even where no block that runs uses its value.
    fn check_required_constants(&self, instance: ty::Instance<'tcx>, body: &mir::Body<'tcx>) -> bool {
        let mut all_valid = true;
        for required in body.required_consts() {
            let generic = EarlyBinder::bind(required.const_);
            let constant =
                instance.instantiate_mir_and_normalize_erasing_regions(self.tcx, self.env, generic);
            if constant.eval(self.tcx, self.env, required.span).is_err() {
                let note = format!("this constant failed in `{}`", super::display(instance));
                self.tcx.dcx().span_note(required.span, note);
                all_valid = false;
            }
        }
        all_valid
    }

    fn keep_what_runs(
        &self,
        instance: ty::Instance<'tcx>,
        body: &mut mir::Body<'tcx>,
    ) -> HashMap<usize, &'static str> {
        let blocks = body.basic_blocks_mut();
        let mut unsupported = HashMap::new();
        let mut reached = vec![false; blocks.len()];
        let mut pending = vec![mir::START_BLOCK];
        while let Some(block) = pending.pop() {
            if blocks[block].is_cleanup || std::mem::replace(&mut reached[block.as_usize()], true) {
                continue;
            }
            let data = &mut blocks[block];
            if let Some(what) = unsupported_terminator(&data.terminator().kind) {
                unsupported.insert(block.as_usize(), what);
                data.terminator_mut().kind = TerminatorKind::Unreachable;
            } else if let Some(target) = self.only_successor(instance, data) {
                data.terminator_mut().kind = TerminatorKind::Goto { target };
            } else if let TerminatorKind::Call { fn_span, .. } = data.terminator().kind {
                // In a chain of method calls, this is the position that `Location::caller` reports.
                data.terminator_mut().source_info.span = fn_span;
            }
            pending.extend(data.terminator().successors());
        }
        for (data, _) in blocks.iter_mut().zip(reached).filter(|(_, reached)| !reached) {
            data.statements.clear();
            data.terminator_mut().kind = TerminatorKind::Unreachable;
        }
        unsupported
    }

    fn only_successor(
        &self,
        instance: ty::Instance<'tcx>,
        block: &mir::BasicBlockData<'tcx>,
    ) -> Option<BasicBlock> {
        match &block.terminator().kind {
            TerminatorKind::SwitchInt { discr, targets } => {
                if let Some(check) = copied_runtime_check(block, discr) {
                    return Some(targets.target_for_value(check.value(self.tcx.sess).into()));
                }
                let mut targets = block.mono_successors(self.tcx, instance);
                targets.next().filter(|_| targets.next().is_none())
            }
            // `core` keeps these checks in its MIR, and leaves the choice to the crate that uses it.
            TerminatorKind::Assert { msg, target, .. } if msg.is_optional_overflow_check() => {
                (!self.tcx.sess.overflow_checks()).then_some(*target)
            }
            _ => None,
        }
    }
}

/// The flag that `operand` holds, if the block ends by storing one there. rustc's own search for dead blocks
/// sees only a flag that is tested directly, which needs optimizations that we turn off.
fn copied_runtime_check<'tcx>(
    block: &mir::BasicBlockData<'tcx>,
    operand: &mir::Operand<'tcx>,
) -> Option<mir::RuntimeChecks> {
    match block.statements.last()?.kind.as_assign()? {
        (place, mir::Rvalue::Use(mir::Operand::RuntimeChecks(check))) if operand.place() == Some(*place) => {
            Some(*check)
        }
        _ => None,
    }
}

fn unsupported_terminator(kind: &TerminatorKind<'_>) -> Option<&'static str> {
    match kind {
        TerminatorKind::TailCall { .. } => Some("a tail call with `become`"),
        TerminatorKind::InlineAsm { .. } => Some("inline assembly"),
        _ => None,
    }
}

struct FindUnsafeBinders(bool);

impl<'tcx> Visitor<'tcx> for FindUnsafeBinders {
    fn visit_rvalue(&mut self, rvalue: &mir::Rvalue<'tcx>, location: mir::Location) {
        self.0 |= matches!(rvalue, mir::Rvalue::WrapUnsafeBinder(..));
        self.super_rvalue(rvalue, location);
    }

    fn visit_place(&mut self, place: &mir::Place<'tcx>, _: PlaceContext, _: mir::Location) {
        self.0 |=
            place.projection.iter().any(|step| matches!(step, mir::ProjectionElem::UnwrapUnsafeBinder(_)));
    }
}
