#include "comparisons.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/PatternMatch.h>

namespace oxide::ptx_llc {
namespace {

bool may_be_paired(const llvm::Instruction& instruction) {
  using namespace llvm::PatternMatch;
  const auto* compare = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  return compare != nullptr && compare->isRelational() &&
         compare->getOperand(0)->getType()->isIntegerTy(64) && compare->hasOneUse() &&
         match(compare->user_back(), m_LogicalOp());
}

// llc cannot see through it, and ptxas removes it.
llvm::Value* opaque_copy(llvm::Value* value, llvm::Instruction& before) {
  auto* type = llvm::FunctionType::get(value->getType(), {value->getType()}, false);
  llvm::CallInst* copy = llvm::IRBuilder<>(&before).CreateCall(
      llvm::InlineAsm::get(type, "mov.b64 $0, $1;", "=l,l", false), {value});
  copy->setDoesNotAccessMemory();
  copy->setDoesNotThrow();
  return copy;
}

}  // namespace

void keep_comparisons_apart(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::BasicBlock& block : function) {
      llvm::SmallDenseMap<llvm::Value*, llvm::Value*> latest_copy;
      for (llvm::Instruction& compare : llvm::make_filter_range(block, may_be_paired)) {
        for (llvm::Use& operand : compare.operands()) {
          if (llvm::isa<llvm::Constant>(operand)) continue;
          const auto [entry, is_first] = latest_copy.try_emplace(operand, operand);
          if (!is_first) operand = entry->second = opaque_copy(entry->second, compare);
        }
      }
    }
  }
}

}  // namespace oxide::ptx_llc
