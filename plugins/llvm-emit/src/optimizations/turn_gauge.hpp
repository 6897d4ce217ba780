// How many turns of a loop are sure to come, found without dividing.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>

namespace oxide::llvm_emit {

/// If `level > n * step`, the loop does not end before the last test of its next `n` turns. Each turn takes
/// `step` from `level`. Both are unsigned, and the product does not wrap.
struct TurnGauge {
  static constexpr unsigned most_turns = 32;  ///< The greatest such `n`.

  llvm::Value* level;
  llvm::Value* step;
  llvm::BranchInst* last_test;  ///< What follows it in a turn may also run when it fails.
  bool is_exact;                ///< Whether another turn comes only if `level > step`.
};

/// Computes it in the preheader of a simplified loop, if counters alone decide all the loop's exits.
std::optional<TurnGauge> gauge_turns(llvm::Loop& loop, llvm::ScalarEvolution& evolution,
                                     const llvm::DominatorTree& dominators);

}  // namespace oxide::llvm_emit
