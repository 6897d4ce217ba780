#include "oxide/backend/expand.hpp"

#include <llvm/Transforms/Utils/IntegerDivision.h>

#include "expansions.hpp"
#include "oxide/backend/module.hpp"

namespace oxide::backend {
namespace {

bool expand_wide_division(llvm::Instruction& instruction) {
  if (!instruction.isIntDivRem() || instruction.getType()->getIntegerBitWidth() <= 64) return false;
  auto* operation = llvm::cast<llvm::BinaryOperator>(&instruction);
  const bool quotient =
      operation->getOpcode() == llvm::Instruction::UDiv || operation->getOpcode() == llvm::Instruction::SDiv;
  return quotient ? llvm::expandDivision(operation) : llvm::expandRemainder(operation);
}

bool expand(llvm::Instruction& instruction, llvm::function_ref<bool(const llvm::IntrinsicInst&)> native) {
  const auto is_vector = [](const llvm::Value* value) { return value->getType()->isVectorTy(); };
  if (is_vector(&instruction) || llvm::any_of(instruction.operand_values(), is_vector)) return false;
  if (expand_wide_division(instruction)) return true;

  llvm::IRBuilder<> builder(&instruction);
  llvm::Value* result = nullptr;
  if (auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) {
    if (call->arg_empty() || native(*call)) return false;
    result = expand_integer_intrinsic(builder, *call);
    if (result == nullptr) result = expand_float_intrinsic(builder, *call);
  } else {
    result = expand_float_instruction(builder, instruction);
  }
  if (result != nullptr) replace(instruction, result);
  return result != nullptr;
}

}  // namespace

void expand_operations(llvm::Module& module, llvm::function_ref<bool(const llvm::IntrinsicInst&)> native) {
  for (bool changed = true; changed;) {
    changed = false;
    for (llvm::Instruction* instruction : instructions_of(module)) changed |= expand(*instruction, native);
  }
}

}  // namespace oxide::backend
