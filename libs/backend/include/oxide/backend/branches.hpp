// Two passes for the branches that Rust code is full of.
#pragma once

#include <llvm/IR/PassManager.h>

namespace oxide::backend {

/// LLVM's jump threading, which turns itself off for GPUs. Without it every `Option` is built in one branch
/// and tested again in the next. It never duplicates a convergent call.
struct ThreadJumps : llvm::PassInfoMixin<ThreadJumps> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
};

/// Sends a function's failed checks to one trap, so that neighbouring checks can fold into one branch. A trap
/// that has a source line keeps its own block.
struct MergeTraps : llvm::PassInfoMixin<MergeTraps> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
};

}  // namespace oxide::backend
