#include "oxide/backend/branches.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/DomTreeUpdater.h>
#include <llvm/Analysis/LazyValueInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Scalar/JumpThreading.h>

#include "oxide/backend/module.hpp"

namespace oxide::backend {

llvm::PreservedAnalyses ThreadJumps::run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
  llvm::JumpThreadingPass threading;
  const bool changed = threading.runImpl(
      function, &analyses, &analyses.getResult<llvm::TargetLibraryAnalysis>(function),
      &analyses.getResult<llvm::TargetIRAnalysis>(function),
      &analyses.getResult<llvm::LazyValueAnalysis>(function), &analyses.getResult<llvm::AAManager>(function),
      std::make_unique<llvm::DomTreeUpdater>(&analyses.getResult<llvm::DominatorTreeAnalysis>(function),
                                             nullptr, llvm::DomTreeUpdater::UpdateStrategy::Lazy),
      nullptr, nullptr);
  threading.getDomTreeUpdater()->flush();
  return changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

llvm::PreservedAnalyses MergeTraps::run(llvm::Function& function,
                                        llvm::FunctionAnalysisManager& /*analyses*/) {
  llvm::SmallVector<llvm::BasicBlock*> traps;
  for (llvm::BasicBlock& block : function) {
    if (only_traps(&block) && !block.front().getDebugLoc() && !block.isEntryBlock()) traps.push_back(&block);
  }
  if (traps.size() < 2) return llvm::PreservedAnalyses::all();
  for (llvm::BasicBlock* block : llvm::drop_end(traps)) {
    block->replaceAllUsesWith(traps.back());
    block->eraseFromParent();
  }
  return llvm::PreservedAnalyses::none();
}

}  // namespace oxide::backend
