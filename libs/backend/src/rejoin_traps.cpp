// After a branch to `trap` that only some threads might take, ptxas assumes for the rest of the kernel that
// the warp is split. It then gives up uniform registers, and guards each shuffle and barrier. `brkpt` is the
// same machine instruction, but ptxas expects it to come back, and a thread that exits splits nothing.
#include "rejoin_traps.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

#include "oxide/backend/module.hpp"

namespace oxide::backend {
namespace {

using llvm::BasicBlock;

// Each costs three more instructions than a branch, and only all of them together gain anything.
constexpr std::size_t most_checks = 8;

// ptxas makes a call of a division, and in a split warp keeps no uniform register across one.
bool gains_from_convergence(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return instruction.getOpcode() == llvm::Instruction::FDiv || (call != nullptr && call->isConvergent());
}

// The branches to a trap that run once, ahead of code that would suffer.
llvm::SmallVector<llvm::BranchInst*> early_checks(llvm::Function& kernel) {
  const llvm::DominatorTree dominators(kernel);
  const llvm::LoopInfo loops(dominators);
  llvm::df_iterator_default_set<BasicBlock*> ahead;
  for (BasicBlock& block : kernel) {
    if (loops.isLoopHeader(&block) || llvm::any_of(block, gains_from_convergence))
      llvm::for_each(llvm::inverse_depth_first_ext(&block, ahead), [](auto*) {});
  }
  llvm::SmallVector<llvm::BranchInst*> checks;
  for (BasicBlock& block : kernel) {
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (branch == nullptr || !branch->isConditional() || loops.getLoopFor(&block) != nullptr) continue;
    if (llvm::any_of(llvm::successors(&block), only_traps) &&
        llvm::any_of(llvm::successors(&block), [&](BasicBlock* next) { return ahead.contains(next); }))
      checks.push_back(branch);
  }
  return checks;
}

// The branch stays, so that nothing that it guards can move above it.
void rejoin(llvm::BranchInst& check, BasicBlock& exit) {
  const unsigned side = only_traps(check.getSuccessor(0)) ? 0 : 1;
  llvm::IRBuilder<> b(&check);
  if (const llvm::DebugLoc& panic = check.getSuccessor(side)->front().getDebugLoc())
    b.SetCurrentDebugLocation(panic);
  llvm::Value* fails = side == 0 ? check.getCondition() : b.CreateNot(check.getCondition());
  auto* code = llvm::InlineAsm::get(llvm::FunctionType::get(b.getVoidTy(), {b.getInt32Ty()}, false),
                                    "{ .reg .pred %fails; setp.ne.u32 %fails, $0, 0; @%fails brkpt; }", "r",
                                    /*hasSideEffects=*/true);
  b.CreateCall(code, {b.CreateZExt(fails, b.getInt32Ty())})->setDoesNotThrow();
  check.setSuccessor(side, &exit);
}

}  // namespace

void rejoin_traps(llvm::Module& module, const Functions& recursing) {
  for (llvm::Function& function : module) {
    if (recursing.contains(&function)) continue;  // Its warps do split.
    if (function.isDeclaration() || !is_kernel(function) || !function.getReturnType()->isVoidTy()) continue;
    const llvm::SmallVector<llvm::BranchInst*> checks = early_checks(function);
    if (checks.empty() || checks.size() > most_checks) continue;
    BasicBlock* exit = BasicBlock::Create(module.getContext(), "", &function);
    llvm::ReturnInst::Create(module.getContext(), exit);
    for (llvm::BranchInst* check : checks) rejoin(*check, *exit);
  }
}

}  // namespace oxide::backend
