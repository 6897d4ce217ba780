// NVPTX's cost model inlines and unrolls eleven times as eagerly as a CPU's. That suits a kernel's own loops,
// but multiplies the library code around them, and with it the time that every later tool takes.
#pragma once

#include <llvm/IR/PassManager.h>

namespace oxide::backend {

/// Makes the inliner of the pipelines that use `analyses` as sparing as a CPU's outside the hot code.
void register_inlining_policy(llvm::ModuleAnalysisManager& analyses);

/// Keeps the loops outside the hot code from being unrolled, here and in every later tool.
struct KeepColdLoopsRolled : llvm::PassInfoMixin<KeepColdLoopsRolled> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);
};

}  // namespace oxide::backend
