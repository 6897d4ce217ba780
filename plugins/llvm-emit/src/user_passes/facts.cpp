#include "user_passes/facts.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/Instructions.h>

#include <oxide/backend/module.hpp>

#include "optimizations/read_only_parameters.hpp"

namespace oxide::llvm_emit {
namespace {

using llvm::Attribute;

// For a function or a call.
template <class Holder>
void forget_effects(Holder& holder) {
  for (const auto kind : {Attribute::Memory, Attribute::MustProgress, Attribute::NoFree, Attribute::NoRecurse,
                          Attribute::NoSync, Attribute::Speculatable, Attribute::WillReturn})
    holder.removeFnAttr(kind);
  // It may now hold a vote or a barrier.
  holder.setConvergent();
  for (unsigned i = 0; i < holder.arg_size(); ++i) {
    for (const auto kind : {Attribute::Captures, Attribute::Initializes, Attribute::NoFree,
                            Attribute::ReadNone, Attribute::ReadOnly, Attribute::WriteOnly})
      holder.removeParamAttr(i, kind);
  }
}

// All or none, since the host may pass one buffer for two shared references.
void review_read_only(llvm::Function& kernel, llvm::ArrayRef<llvm::Argument*> marked) {
  if (llvm::all_of(marked, [](const llvm::Argument* each) { return is_only_read(*each); })) {
    for (llvm::Argument* parameter : marked) mark_read_only(*parameter);
    return;
  }
  for (llvm::Argument* parameter : marked) {
    parameter->removeAttr(Attribute::NoAlias);
    kernel.removeParamAttr(parameter->getArgNo(), "nvvm.grid_constant");
  }
  for (llvm::LoadInst* load : backend::instructions_of<llvm::LoadInst>(*kernel.getParent()))
    load->setMetadata(llvm::LLVMContext::MD_invariant_load, nullptr);
}

}  // namespace

void forget_facts(llvm::ArrayRef<llvm::Function*> changed) {
  llvm::SetVector<llvm::Function*> affected(changed.begin(), changed.end());
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t next = 0; next < affected.size(); ++next) {
    llvm::Function& function = *affected[next];
    if (function.isDeclaration()) continue;
    llvm::SmallVector<llvm::Argument*> read_only;
    for (llvm::Argument& parameter : function.args()) {
      if (parameter.hasNoAliasAttr() && parameter.onlyReadsMemory()) read_only.push_back(&parameter);
    }
    forget_effects(function);
    if (backend::is_kernel(function)) review_read_only(function, read_only);
    for (const llvm::Use& use : function.uses()) {
      auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
      if (call == nullptr || !call->isCallee(&use)) continue;
      forget_effects(*call);
      affected.insert(call->getFunction());
    }
  }
}

}  // namespace oxide::llvm_emit
