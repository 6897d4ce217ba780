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

// The loop's exit conditions, and all that they are made of.
llvm::SetVector<Test> tests_of(const llvm::Loop& loop) {
  llvm::SetVector<Test> tests;
  for (llvm::BasicBlock* block : loop.blocks()) {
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

bool approaches(llvm::ScalarEvolution& evolution, const llvm::Loop& loop, llvm::Value* value,
                bool from_above) {
  if (!evolution.isSCEVable(value->getType())) return false;
  const auto* counter = llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(value));
  if (counter == nullptr || counter->getLoop() != &loop) return false;
  const llvm::SCEV* step = counter->getStepRecurrence(evolution);
  return from_above ? evolution.isKnownNegative(step) : evolution.isKnownPositive(step);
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
    for (const auto [value, stays] : tests_of(*loop)) {
      auto* compare = llvm::dyn_cast<llvm::ICmpInst>(value);
      if (compare == nullptr) continue;
      const llvm::CmpInst::Predicate goes_on =
          stays ? compare->getPredicate() : compare->getInversePredicate();
      if (!llvm::CmpInst::isNonStrictPredicate(goes_on)) continue;
      for (llvm::Use& operand : compare->operands()) {
        const bool is_greater = llvm::ICmpInst::isGE(goes_on) == (operand.getOperandNo() == 0);
        if (!loop->isLoopInvariant(operand) && !approaches(evolution, *loop, operand, is_greater))
          operands.insert(&operand);
      }
    }
  }
  return operands;
}

}  // namespace oxide::ptx_nvvm
