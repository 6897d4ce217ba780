#include "rewrite.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <oxide/backend/expand.hpp>
#include <oxide/backend/module.hpp>
#include <oxide/backend/prepare.hpp>
#include <oxide/support/text.hpp>

#include "bfloat.hpp"
#include "falling_pointers.hpp"
#include "inline_ptx.hpp"
#include "loop_exits.hpp"
#include "scaled_indices.hpp"
#include "signatures.hpp"
#include "vectors.hpp"

namespace oxide::ptx_nvvm {
namespace {

namespace intrinsic = llvm::Intrinsic;
using backend::instructions_of;
using llvm::Value;

bool reads_launch_register(llvm::StringRef name) {
  return name.consume_front("llvm.nvvm.read.ptx.sreg.") &&
         llvm::is_contained({"tid", "ntid", "ctaid", "nctaid"}, name.split('.').first) &&
         llvm::is_contained({"x", "y", "z"}, name.split('.').second);
}

// An allow-list, because libNVVM takes an intrinsic that it does not know for an external function.
bool is_allowed(const llvm::IntrinsicInst& call) {
  const llvm::Type* type = call.getType();
  switch (call.getIntrinsicID()) {
    case intrinsic::trap: return true;
    case intrinsic::ctpop:
    case intrinsic::ctlz:
    case intrinsic::cttz:
    case intrinsic::bswap:
    case intrinsic::bitreverse: return type->isIntegerTy(32) || type->isIntegerTy(64);
    case intrinsic::fma: return type->isHalfTy() || type->isFloatTy() || type->isDoubleTy();
    default: return reads_launch_register(call.getCalledFunction()->getName());
  }
}

// libNVVM makes seven instructions of this one.
void swap_bytes_by_permuting(llvm::Module& module) {
  for (llvm::IntrinsicInst* call : instructions_of<llvm::IntrinsicInst>(module)) {
    if (call->getIntrinsicID() != intrinsic::bswap || !call->getType()->isIntegerTy(32)) continue;
    llvm::IRBuilder<> builder(call);
    backend::replace(*call, compute_in_ptx(builder, "prmt.b32 $0, $1, 0, 0x0123", call->getType(),
                                           {call->getArgOperand(0)}));
  }
}

void drop_hints(llvm::Module& module) {
  for (llvm::IntrinsicInst* call : instructions_of<llvm::IntrinsicInst>(module)) {
    switch (call->getIntrinsicID()) {
      case intrinsic::assume:
      case intrinsic::donothing:
      case intrinsic::experimental_noalias_scope_decl:
      case intrinsic::fake_use:
      case intrinsic::invariant_end:
      case intrinsic::prefetch:
      case intrinsic::sideeffect:
      case intrinsic::lifetime_start:
      case intrinsic::lifetime_end: call->eraseFromParent(); break;
      case intrinsic::invariant_start:
        backend::replace(*call, llvm::PoisonValue::get(call->getType()));
        break;
      case intrinsic::launder_invariant_group:
      case intrinsic::strip_invariant_group: backend::replace(*call, call->getArgOperand(0)); break;
      default: break;
    }
  }
}

// LLVM 7 turns a select of booleans into `and` or `or`, and has no `freeze`. Neither is sound unless poison
// is kept from arising, so the flags that would make it are dropped.
void drop_poison_sources(llvm::Module& module) {
  for (llvm::Instruction* instruction : instructions_of(module)) {
    if (!llvm::isa<llvm::GetElementPtrInst>(instruction)) instruction->dropPoisonGeneratingAnnotations();
    auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(instruction);
    if (call != nullptr && llvm::is_contained({intrinsic::ctlz, intrinsic::cttz}, call->getIntrinsicID())) {
      call->setArgOperand(1, llvm::ConstantInt::getFalse(module.getContext()));
    }
  }
}

// A copy that the optimizer cannot see through has one value, even if its source has none. ptxas removes it.
Value* opaque_copy(llvm::IRBuilder<>& b, Value* piece) {
  llvm::Type* type = piece->getType();
  const bool wide = b.GetInsertBlock()->getDataLayout().getTypeSizeInBits(type) == 64;
  llvm::Type* bits = b.getIntNTy(wide ? 64 : 32);
  auto* code =
      llvm::InlineAsm::get(llvm::FunctionType::get(bits, {bits}, false),
                           wide ? "mov.b64 $0, $1;" : "mov.b32 $0, $1;", wide ? "=l,l" : "=r,r", false);
  llvm::CallInst* copy = b.CreateCall(code, {b.CreateBitOrPointerCast(piece, bits)});
  copy->setDoesNotAccessMemory();
  return b.CreateBitOrPointerCast(copy, type);
}

Value* hide(llvm::Instruction& user, Value* value) {
  llvm::IRBuilder<> builder(&user);
  Pieces pieces = take_apart(builder, value);
  for (Value*& piece : pieces) piece = opaque_copy(builder, piece);
  return put_together(builder, pieces, value->getType());
}

void hide_operands(llvm::Module& module, llvm::SetVector<llvm::Use*> (&find)(llvm::Function&)) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    for (llvm::Use* operand : find(function))
      operand->set(hide(*llvm::cast<llvm::Instruction>(operand->getUser()), operand->get()));
  }
}

// libNVVM's loop passes crash on some counters of over 64 bits. Behind a copy, none looks like a counter.
llvm::SetVector<llvm::Use*> stepped_wide_counters(llvm::Function& function) {
  llvm::SetVector<llvm::Use*> found;
  for (llvm::Instruction& step : llvm::instructions(function)) {
    const bool counts =
        step.getOpcode() == llvm::Instruction::Add || step.getOpcode() == llvm::Instruction::Sub;
    if (!counts || !step.getType()->isIntegerTy() || step.getType()->getIntegerBitWidth() <= 64) continue;
    for (llvm::Use& operand : step.operands()) {
      if (llvm::isa<llvm::PHINode>(operand)) found.insert(&operand);
    }
  }
  return found;
}

// libNVVM takes a pointer read from memory that the kernel does not write to point to global memory, though
// it may point to constant memory.
void hide_loaded_pointers(llvm::Module& module) {
  const auto is_constant = [](const llvm::GlobalVariable& variable) {
    return variable.getAddressSpace() == backend::space::constant;
  };
  if (llvm::none_of(module.globals(), is_constant)) return;
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(module)) {
    if (!load->getType()->isPointerTy() || load->getType()->getPointerAddressSpace() != 0) continue;
    const auto uses = llvm::to_vector(llvm::make_pointer_range(load->uses()));
    Value* copy = hide(*load->getNextNode(), load);
    for (llvm::Use* use : uses) use->set(copy);
  }
}

void replace_freezes(llvm::Module& module) {
  for (llvm::FreezeInst* freeze : instructions_of<llvm::FreezeInst>(module)) {
    Value* value = freeze->getOperand(0);
    if (!llvm::isGuaranteedNotToBeUndefOrPoison(value)) value = hide(*freeze, value);
    backend::replace(*freeze, value);
  }
}

// LLVM 7 deletes a call that has no effects, even one that never returns.
void mark_endless_loops(llvm::Function& function) {
  llvm::df_iterator_default_set<llvm::BasicBlock*> can_finish;
  for (llvm::BasicBlock& block : function) {
    if (llvm::succ_empty(&block))
      llvm::for_each(llvm::inverse_depth_first_ext(&block, can_finish), [](auto*) {});
  }
  for (llvm::BasicBlock& block : function) {
    if (can_finish.contains(&block)) continue;
    llvm::IRBuilder<> builder(block.getTerminator());
    builder.CreateCall(
        llvm::InlineAsm::get(llvm::FunctionType::get(builder.getVoidTy(), false), "", "", true));
  }
}

void check_intrinsics(llvm::Module& module) {
  for (const llvm::IntrinsicInst* call : instructions_of<llvm::IntrinsicInst>(module)) {
    if (is_allowed(*call)) continue;
    backend::reject(*call,
                    concat("libNVVM cannot compile `", call->getCalledFunction()->getName().str(), "`"),
                    "write the operation as inline PTX, or use ptx-llc");
  }
}

}  // namespace

void rewrite(llvm::Module& module) {
  hide_loaded_pointers(module);
  drop_hints(module);
  expand_vector_intrinsics(module);
  lower_intrinsics(module);
  swap_bytes_by_permuting(module);
  lower_bfloat_arithmetic(module);
  backend::expand_operations(module, is_allowed);
  backend::expand_memory_intrinsics(module);
  check_intrinsics(module);
  backend::trap_at_unreachable(module);
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    llvm::EliminateUnreachableBlocks(function);
    mark_endless_loops(function);
  }
  hide_operands(module, indices_that_may_wrap);
  drop_poison_sources(module);
  replace_freezes(module);
  hide_operands(module, operands_of_wrapping_exits);
  hide_operands(module, steps_of_falling_pointers);
  hide_operands(module, stepped_wide_counters);
  simplify_signatures(module);
  backend::legalize_symbols(module);
  backend::verify(module, "the module rewritten for libNVVM");
}

}  // namespace oxide::ptx_nvvm
