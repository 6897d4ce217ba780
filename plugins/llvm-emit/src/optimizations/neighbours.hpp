// Finds the loads, or the stores, that one wide access could replace.
#pragma once

#include <llvm/Analysis/AliasAnalysis.h>

#include "optimizations/alignment.hpp"

namespace oxide::llvm_emit {

constexpr unsigned widest_access = 16;

/// Accesses of one size that fill 4, 8 or 16 bytes with no gap, from the lowest address up.
using Run = llvm::SmallVector<llvm::Instruction*, 4>;

/// Runs with nothing between their accesses. Each is aligned to its size if `test` passes.
struct Neighbours {
  llvm::SmallVector<Run, 1> runs;
  AlignmentTest test;

  /// In the block's order.
  llvm::SmallVector<llvm::Instruction*> accesses() const;
  /// How many accesses fewer there would be.
  unsigned gain() const { return accesses().size() - runs.size(); }
};

/// Moves loads up, and stores down, to their neighbours.
std::vector<Neighbours> gather_neighbours(llvm::BasicBlock& block, llvm::ScalarEvolution& evolution,
                                          llvm::AAResults& aliases);

}  // namespace oxide::llvm_emit
