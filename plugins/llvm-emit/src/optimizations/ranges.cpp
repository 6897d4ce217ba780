#include "optimizations/ranges.hpp"

namespace oxide::llvm_emit {

// LLVM applies a branch's condition only to the value that it tests, not to what was computed from that
// before.
llvm::ConstantRange Ranges::at(llvm::Value* value, llvm::Instruction* place, unsigned depth) {
  llvm::ConstantRange range = analyses_.getResult<llvm::LazyValueAnalysis>(function_).getConstantRange(
      value, place, /*UndefAllowed=*/false);
  const auto refine = [&](const llvm::ConstantRange& other) {
    range = range.intersectWith(other, llvm::ConstantRange::Unsigned);
  };
  if (llvm::isa<llvm::PHINode>(value)) {
    llvm::ScalarEvolution& evolution = analyses_.getResult<llvm::ScalarEvolutionAnalysis>(function_);
    refine(evolution.getUnsignedRange(evolution.getSCEV(value)));
  }
  if (depth == 0) return range;
  if (const auto* binary = llvm::dyn_cast<llvm::BinaryOperator>(value)) {
    const llvm::ConstantRange left = at(binary->getOperand(0), place, depth - 1);
    refine(left.binaryOp(binary->getOpcode(), at(binary->getOperand(1), place, depth - 1)));
  } else if (const auto* extension = llvm::dyn_cast<llvm::ZExtInst>(value)) {
    refine(at(extension->getOperand(0), place, 0).zeroExtend(range.getBitWidth()));
  }
  return range;
}

}  // namespace oxide::llvm_emit
