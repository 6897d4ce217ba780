#include "loop_exits.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

namespace oxide::ptx_nvvm {
namespace {

namespace pattern = llvm::PatternMatch;

// A condition, and the value of it that keeps the loop going.
using Test = llvm::PointerIntPair<llvm::Value*, 1, bool>;

// The conditions on which these blocks leave the loop, and all that they are made of.
llvm::SetVector<Test> tests_of(const llvm::Loop& loop, llvm::ArrayRef<llvm::BasicBlock*> blocks) {
  llvm::SetVector<Test> tests;
  for (llvm::BasicBlock* block : blocks) {
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
    if (branch != nullptr && branch->isConditional() && loop.isLoopExiting(block))
      tests.insert({branch->getCondition(), loop.contains(branch->getSuccessor(0))});
  }
  for (size_t i = 0; i < tests.size(); ++i) {
    const auto [value, stays] = tests[i];
    auto* step = llvm::dyn_cast<llvm::Instruction>(value);
    if (step == nullptr || !loop.contains(step)) continue;
    if (auto* field = llvm::dyn_cast<llvm::ExtractValueInst>(step)) {
      if (llvm::Value* source = llvm::FindInsertedValue(field->getAggregateOperand(), field->getIndices()))
        tests.insert({source, stays});
      continue;
    }
    const bool inverts = pattern::match(step, pattern::m_Not(pattern::m_Value()));
    const bool keeps = pattern::match(step, pattern::m_LogicalOp());
    for (llvm::Value* operand : step->operands()) {
      if (!operand->getType()->isIntegerTy(1)) continue;
      if (!inverts) tests.insert({operand, stays});
      if (!keeps) tests.insert({operand, !stays});
    }
  }
  return tests;
}

// Whether no simplification can find a comparison inside it. The selects and calls of `max`, `cmp` and the
// like hold one, and so may a difference or a flag.
bool is_plain(const llvm::Loop& loop, const llvm::Value* value) {
  llvm::SetVector<const llvm::Value*> parts;
  parts.insert(value);
  for (size_t i = 0; i < parts.size(); ++i) {
    const auto* step = llvm::dyn_cast<llvm::Instruction>(parts[i]);
    if (step == nullptr || !loop.contains(step) || llvm::isa<llvm::LoadInst>(step)) continue;
    const auto* call = llvm::dyn_cast<llvm::CallInst>(step);
    if (call != nullptr && call->isInlineAsm()) continue;
    if (call != nullptr || llvm::isa<llvm::ICmpInst>(step) || step->getOpcode() == llvm::Instruction::Sub)
      return false;
    if (!llvm::isa<llvm::PHINode>(step) || step->getParent() != loop.getHeader())
      parts.insert_range(step->operand_values());
  }
  return true;
}

// Whether the comparison can stay as it is, on account of this operand.
bool is_safe(llvm::ScalarEvolution& evolution, const llvm::Loop& loop, const llvm::Use& operand,
             llvm::CmpInst::Predicate goes_on) {
  if (loop.isLoopInvariant(operand)) return true;
  const bool is_known_form = !llvm::CmpInst::isNonStrictPredicate(goes_on);
  const auto* counter = evolution.isSCEVable(operand->getType())
                            ? llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(operand))
                            : nullptr;
  if (counter == nullptr || counter->getLoop() != &loop) return is_known_form && is_plain(loop, operand);
  if (llvm::CmpInst::isEquality(goes_on)) return true;
  const bool is_greater =
      (llvm::ICmpInst::isGE(goes_on) || llvm::ICmpInst::isGT(goes_on)) == (operand.getOperandNo() == 0);
  const llvm::SCEV* step = counter->getStepRecurrence(evolution);
  const llvm::SCEV* toward_bound = is_greater ? evolution.getNegativeSCEV(step) : step;
  return is_known_form ? !evolution.isKnownNegative(toward_bound) : evolution.isKnownPositive(toward_bound);
}

bool ends_by_call(const llvm::Loop& loop, llvm::Instruction& branch) {
  return llvm::any_of(tests_of(loop, {branch.getParent()}), [&](const Test& test) {
    const llvm::Value* value = test.getPointer();
    return llvm::isa<llvm::CallInst, llvm::TruncInst, llvm::ExtractValueInst>(value) &&
           !is_plain(loop, value);
  });
}

}  // namespace

llvm::SetVector<llvm::Use*> operands_of_wrapping_exits(llvm::Function& function) {
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  if (loops.empty()) return {};
  const llvm::TargetLibraryInfoImpl known_functions(function.getParent()->getTargetTriple());
  llvm::TargetLibraryInfo library(known_functions);
  llvm::AssumptionCache assumptions(function);
  llvm::ScalarEvolution evolution(function, library, assumptions, dominators, loops);

  llvm::SetVector<llvm::Use*> operands;
  for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
    for (const auto [value, stays] : tests_of(*loop, loop->getBlocks())) {
      if (auto* compare = llvm::dyn_cast<llvm::ICmpInst>(value)) {
        const auto goes_on = stays ? compare->getPredicate() : compare->getInversePredicate();
        for (llvm::Use& operand : compare->operands()) {
          if (!is_safe(evolution, *loop, operand, goes_on)) operands.insert(&operand);
        }
      }
    }
    // What is left: a `match`, and a condition that a call gives.
    for (llvm::BasicBlock* block : loop->blocks()) {
      llvm::Instruction* exit = block->getTerminator();
      if (!loop->isLoopExiting(block)) continue;
      if (llvm::isa<llvm::SwitchInst>(exit) ? !is_plain(*loop, exit->getOperand(0))
                                            : ends_by_call(*loop, *exit))
        operands.insert(&exit->getOperandUse(0));
    }
  }
  return operands;
}

}  // namespace oxide::ptx_nvvm
