// The values that a test ahead of a loop may use.
#pragma once

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include "optimizations/loop_exits.hpp"

namespace oxide::llvm_emit {

class FixedValues {
 public:
  /// The test goes before `ahead`, where `outcomes` hold. With `uniform`, only the values that are the same
  /// for all the threads of a block are fixed.
  FixedValues(llvm::Instruction* ahead, llvm::ArrayRef<Outcome> outcomes, llvm::ScalarEvolution& evolution,
              llvm::DominatorTree& dominators, bool uniform);

  bool contains(llvm::Value* value);
  bool contains(const llvm::SCEV* value);

  /// These give a fixed value in a form that is safe to compute there, and to branch on.
  llvm::Value* frozen(llvm::Value* value);
  const llvm::SCEV* computable(const llvm::SCEV* value);

 private:
  using Expression = const llvm::SCEV*;

  bool is_uniform(const llvm::Value* value, unsigned depth = 0);
  llvm::Instruction* division_ahead(const llvm::SCEVUDivExpr* quotient);

  llvm::Instruction* ahead_;
  llvm::ScalarEvolution& evolution_;
  llvm::DominatorTree& dominators_;
  bool uniform_;
  llvm::SmallPtrSet<const llvm::Value*, 32> defined_;
  llvm::DenseMap<const llvm::Value*, bool> uniform_values_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> frozen_;
};

}  // namespace oxide::llvm_emit
