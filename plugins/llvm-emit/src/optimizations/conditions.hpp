// What must hold for a run of checks to pass, in as few comparisons as possible.
#pragma once

#include "optimizations/polynomial.hpp"
#include "optimizations/ranges.hpp"

namespace oxide::llvm_emit {

/// The conditions keep their order, because one may be poison where an earlier one fails.
class Conditions {
 public:
  /// Adds that `value` is `wanted`, which `check` tests.
  void add(llvm::Value* value, bool wanted, llvm::Instruction* check);
  std::size_t size() const { return conditions_.size(); }

  /// Drops those that others imply, and says whether there were any. It changes no code.
  bool simplify(Ranges& ranges, const llvm::DominatorTree& dominators);

  /// Whether all hold. Their values must by now dominate the builder's place.
  llvm::Value* emit(llvm::IRBuilder<>& builder) const;

 private:
  struct Condition {
    llvm::CmpInst::Predicate predicate;
    llvm::Value* left;
    llvm::Value* right;
    llvm::Instruction* check;
    bool dropped = false;
    Polynomial raised{};                     ///< What is added to `left` before the comparison.
    std::vector<Polynomial> not_negative{};  ///< With each of these added, `left` must be below 2^63.
  };
  class Family;

  void intersect_constant_bounds();

  std::vector<Condition> conditions_;
  Algebra algebra_;
};

}  // namespace oxide::llvm_emit
