#include "truncated_indices.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>

#include <oxide/backend/module.hpp>

namespace oxide::ptx_llc {
namespace {

using llvm::Instruction;

// Whether that pass looks for a constant among its operands.
bool is_searched(const llvm::Value* value) {
  constexpr std::array<unsigned, 6> opcodes{Instruction::Add,  Instruction::Sub,  Instruction::Or,
                                            Instruction::SExt, Instruction::ZExt, Instruction::Trunc};
  const auto* instruction = llvm::dyn_cast<Instruction>(value);
  return instruction != nullptr && llvm::is_contained(opcodes, instruction->getOpcode());
}

}  // namespace

void hide_truncated_sums(llvm::Module& module) {
  // Each part of an index, and whether it is extended on its way there.
  llvm::SetVector<std::pair<Instruction*, unsigned>> parts;
  const auto add = [&](llvm::Value* value, bool extended) {
    if (is_searched(value)) parts.insert({llvm::cast<Instruction>(value), extended});
  };
  for (llvm::GetElementPtrInst* address : backend::instructions_of<llvm::GetElementPtrInst>(module)) {
    const unsigned bits = module.getDataLayout().getIndexTypeSizeInBits(address->getType());
    for (llvm::Value* index : address->indices()) add(index, index->getType()->getScalarSizeInBits() < bits);
  }
  for (std::size_t next = 0; next < parts.size();) {  // It grows meanwhile.
    const auto [part, extended] = parts[next++];
    if (extended != 0 && llvm::isa<llvm::TruncInst>(part) && is_searched(part->getOperand(0)))
      part->setOperand(0, llvm::IRBuilder<>(part).CreateFreeze(part->getOperand(0)));
    for (llvm::Value* operand : part->operands())
      add(operand, extended != 0 || llvm::isa<llvm::SExtInst, llvm::ZExtInst>(part));
  }
}

}  // namespace oxide::ptx_llc
