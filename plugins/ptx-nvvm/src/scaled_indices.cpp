#include "scaled_indices.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

namespace oxide::ptx_nvvm {
namespace {

namespace pattern = llvm::PatternMatch;
using llvm::Instruction;

// An index of so few bits wraps only with a stride of over 8 MiB.
constexpr unsigned small_index_bits = 40;

// Narrower ones are safe, since libNVVM looks through no extension of a product that may wrap.
Instruction* as_index(llvm::Value* value) {
  return value->getType()->isIntegerTy(64) ? llvm::dyn_cast<Instruction>(value) : nullptr;
}

bool passes_on(const Instruction& step) {
  return llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(step);
}

// Whether a term of the index may be, or may become, non-negative and huge. `is_shifted`: libNVVM is free to
// change the top bits. `fits`: the index as a whole is known to be neither negative nor huge.
bool has_huge_term(llvm::Value* index, bool is_shifted, bool fits) {
  llvm::SetVector<llvm::PointerIntPair<llvm::Value*, 1, bool>> terms;
  terms.insert({index, fits});
  for (size_t i = 0; i < terms.size(); ++i) {
    const Instruction* term = as_index(terms[i].getPointer());
    const bool term_fits = terms[i].getInt();
    if (term == nullptr) continue;
    // `n - 1 - i` becomes `n + ~i`.
    if (is_shifted && term->getOpcode() == Instruction::Sub) return true;
    const bool is_disjoint =
        pattern::match(term, pattern::m_DisjointOr(pattern::m_Value(), pattern::m_Value()));
    const bool is_arithmetic = llvm::is_contained(
        {Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::Shl}, term->getOpcode());
    if (is_arithmetic || is_disjoint || passes_on(*term)) {
      const bool parts_fit =
          term_fits &&
          (!is_arithmetic || (term->getOpcode() != Instruction::Sub && term->hasNoUnsignedWrap()));
      for (llvm::Value* part : term->operands()) terms.insert({part, parts_fit});
      if (!is_disjoint) continue;
    }
    if (term_fits || !(term->isBitwiseLogicOp() || term->isShift())) continue;
    const llvm::KnownBits bits = llvm::computeKnownBits(term, term->getDataLayout());
    if (bits.countMaxActiveBits() <= small_index_bits) continue;
    if (bits.isNonNegative() || (is_shifted && (!is_disjoint || bits.isNegative()))) return true;
  }
  return false;
}

}  // namespace

llvm::SetVector<llvm::Use*> indices_that_may_wrap(llvm::Function& function) {
  llvm::SetVector<llvm::Use*> indices;
  llvm::SetVector<llvm::Value*> offsets;
  for (Instruction& instruction : llvm::instructions(function)) {
    if (pattern::match(&instruction,
                       pattern::m_SExt(pattern::m_Add(pattern::m_Value(), pattern::m_Value()))) &&
        !llvm::cast<llvm::OverflowingBinaryOperator>(instruction.getOperand(0))->hasNoSignedWrap())
      indices.insert(&instruction.getOperandUse(0));
    auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
    if (address == nullptr) continue;
    const bool is_in_bytes = address->getSourceElementType()->isIntegerTy(8);
    for (llvm::Use& index : address->indices()) {
      if (!is_in_bytes && !address->hasNoUnsignedSignedWrap() && has_huge_term(index, false, false)) {
        indices.insert(&index);
      } else {
        offsets.insert(index);
      }
    }
  }
  for (size_t i = 0; i < offsets.size(); ++i) {
    Instruction* step = as_index(offsets[i]);
    if (step == nullptr || !(step->isBinaryOp() || passes_on(*step))) continue;
    const bool shifts = step->getOpcode() == Instruction::Shl;
    if (shifts || step->getOpcode() == Instruction::Mul) {
      const bool is_shifted = shifts || pattern::match(step->getOperand(1), pattern::m_Power2());
      const bool fits = step->hasNoUnsignedWrap() && step->hasNoSignedWrap();
      if (has_huge_term(step->getOperand(0), is_shifted, fits)) {
        indices.insert(&step->getOperandUse(0));
        continue;
      }
    }
    offsets.insert_range(step->operand_values());
  }
  return indices;
}

}  // namespace oxide::ptx_nvvm
