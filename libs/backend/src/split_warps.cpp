// ptxas 13.0 takes a warp to be whole again after a recursive call. If its threads went to different depths
// it may not be, and the first of them to reach a barrier then stands for them all.
#include "split_warps.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

#include "oxide/backend/module.hpp"

namespace oxide::backend {

Functions functions_that_may_recurse(llvm::Module& module) {
  Functions found;
  const auto may_recurse = [&](const llvm::CallGraphNode* node) {
    const llvm::Function* function = node->getFunction();
    if (function == nullptr) return false;
    if (function->isDeclaration()) return is_linked(*function);
    // A call through a pointer has no function, and could reach any.
    return llvm::any_of(*node, [&](const llvm::CallGraphNode::CallRecord& call) {
      const auto* site = llvm::cast<llvm::CallBase>(*call.first);
      return site->isIndirectCall() || found.contains(call.second->getFunction());
    });
  };
  const llvm::CallGraph graph(module);
  // Callees come first.
  for (auto component = llvm::scc_begin(&graph); !component.isAtEnd(); ++component) {
    if (!component.hasCycle() && !may_recurse(component->front())) continue;
    for (const llvm::CallGraphNode* node : *component) found.insert(node->getFunction());
  }
  return found;
}

void expect_split_warps(llvm::Module& module, const Functions& recursing) {
  // It never traps, but after a trap that only some threads might take, ptxas assumes nothing about the warp.
  auto* marker =
      llvm::InlineAsm::get(llvm::FunctionType::get(llvm::Type::getVoidTy(module.getContext()), false),
                           "{ .reg .b32 %own; .reg .pred %never; mov.u32 %own, %lanemask_eq; "
                           "setp.eq.u32 %never, %own, 0; @%never trap; }",
                           "", /*hasSideEffects=*/true);
  for (llvm::Function& kernel : module) {
    if (kernel.isDeclaration() || !is_kernel(kernel) || !recursing.contains(&kernel)) continue;
    llvm::IRBuilder<>(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca())
        .CreateCall(marker)
        ->setDoesNotThrow();
  }
}

}  // namespace oxide::backend
