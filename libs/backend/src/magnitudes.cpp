#include "magnitudes.hpp"

#include <llvm/IR/PatternMatch.h>

#include <cmath>

namespace oxide::backend {
namespace {

namespace pattern = llvm::PatternMatch;
using llvm::Value;

constexpr unsigned deepest = 6;
constexpr double infinity = std::numeric_limits<double>::infinity();

// Makes room for rounding, flushing and overflow.
Magnitude rounded(double least, double most, bool may_be_negative) {
  constexpr double error = 0x1p-22;
  Magnitude result{.may_be_negative = may_be_negative};
  if (least >= 0x1p-125) result.least = std::min(least * (1 - error), 0x1p127);
  if (most <= 0x1p127) result.most = std::max(most * (1 + error), 0x1p-125);
  return result;
}

Magnitude sum(const Magnitude& a, const Magnitude& b) {
  const bool may_cancel = a.may_be_negative || b.may_be_negative;
  return rounded(may_cancel ? 0 : a.least + b.least, a.most + b.most, may_cancel);
}

Magnitude product(const Magnitude& a, const Magnitude& b, bool is_square) {
  const double most = a.most == infinity || b.most == infinity ? infinity : a.most * b.most;
  return rounded(a.least * b.least, most, !is_square && (a.may_be_negative || b.may_be_negative));
}

}  // namespace

Magnitude Magnitudes::of(const Value* value, unsigned depth) const {
  if (const auto known = assumed_.find(value); known != assumed_.end()) return known->second;
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantFP>(value)) {
    const double number = constant->getValue().convertToFloat();
    return std::isfinite(number) ? rounded(std::abs(number), std::abs(number), number < 0) : Magnitude{};
  }
  const auto* step = llvm::dyn_cast<llvm::Instruction>(value);
  if (step == nullptr || depth == deepest) return {};
  const auto operand = [&](unsigned index) { return of(step->getOperand(index), depth + 1); };
  const auto multiplied = [&] {
    // Each use of an undefined value may see another.
    const Value* first = step->getOperand(0);
    return product(operand(0), operand(1),
                   first == step->getOperand(1) && !llvm::isa<llvm::UndefValue>(first));
  };
  if (pattern::match(step, pattern::m_Intrinsic<llvm::Intrinsic::fma>()))
    return sum(multiplied(), operand(2));
  if (pattern::match(step, pattern::m_Intrinsic<llvm::Intrinsic::fabs>())) {
    const Magnitude inner = operand(0);
    return {inner.least, inner.most, false};
  }
  switch (step->getOpcode()) {
    case llvm::Instruction::FAdd: return sum(operand(0), operand(1));
    case llvm::Instruction::FSub: return rounded(0, operand(0).most + operand(1).most, true);
    case llvm::Instruction::FMul: return multiplied();
    default: return {};
  }
}

}  // namespace oxide::backend
