#include "optimizations/stepped_ranges.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include <oxide/backend/module.hpp>

namespace oxide::llvm_emit {
namespace {

using namespace llvm::PatternMatch;
using llvm::ICmpInst;
using llvm::Value;

struct Quotient {
  Value* dividend;
  Value* divisor;
};

std::optional<Quotient> rounded_down(Value* value) {
  Quotient found{};
  if (match(value, m_UDiv(m_Value(found.dividend), m_Value(found.divisor)))) return found;
  const llvm::APInt* shift = nullptr;
  if (!match(value, m_LShr(m_Value(found.dividend), m_APInt(shift))) || shift->uge(shift->getBitWidth()))
    return std::nullopt;
  found.divisor = llvm::ConstantInt::get(value->getType(), llvm::APInt(shift->getBitWidth(), 1) << *shift);
  return found;
}

// Its operands may be narrower than it is.
std::optional<Quotient> rounded_up(Value* value) {
  match(value, m_ZExt(m_Value(value)));
  Value* whole = nullptr;
  Value* rest = nullptr;
  const bool adds_one =
      match(value, m_c_Add(m_ZExt(m_SpecificICmp(ICmpInst::ICMP_NE, m_Value(rest), m_Zero())),
                           m_ZExtOrSelf(m_Value(whole))));
  const std::optional<Quotient> down = rounded_down(adds_one ? whole : value);
  if (!down) return std::nullopt;
  auto [dividend, divisor] = *down;
  if (adds_one && match(rest, m_URem(m_Specific(dividend), m_Specific(divisor)))) return down;
  const llvm::APInt* constant = nullptr;
  if (!match(divisor, m_APInt(constant))) return std::nullopt;
  const llvm::APInt one_less = *constant - 1;
  if (adds_one) {
    // The mask may have moved ahead of a widening.
    Value* masked = nullptr;
    const bool is_rest = constant->isPowerOf2() &&
                         match(rest, m_And(m_Value(masked), m_SpecificInt(one_less))) &&
                         match(dividend, m_ZExtOrSelf(m_Specific(masked)));
    return is_rest ? down : std::nullopt;
  }
  if (match(down->dividend, m_NUWAdd(m_Value(dividend), m_SpecificInt(one_less))))
    return Quotient{dividend, divisor};
  return std::nullopt;
}

struct SteppedRange {
  llvm::Loop* loop;
  llvm::BranchInst* test;
  Value* count;
  Value* start;
  Value* end;
  Value* step;
  llvm::PHINode* index = nullptr;
  bool tests_next = false;  ///< Whether `test` is about the next turn, and not this one.
  bool may_wrap = false;    ///< The index, in the step that takes it past the end.
};

// Both what a counter starts from, and what it runs up to.
llvm::SmallVector<Value*> possible_counts(const llvm::Loop& loop, ICmpInst& comparison) {
  llvm::SmallVector<Value*> counts;
  for (Value* operand : comparison.operand_values()) {
    if (loop.isLoopInvariant(operand)) counts.push_back(operand);
  }
  for (const llvm::PHINode& phi : loop.getHeader()->phis())
    counts.push_back(phi.getIncomingValueForBlock(loop.getLoopPredecessor()));
  return counts;
}

bool complete(SteppedRange& range, llvm::ScalarEvolution& evolution) {
  const auto of = [&](Value* value) {
    return evolution.getNoopOrZeroExtend(evolution.getSCEV(value), range.count->getType());
  };
  const llvm::SCEV* index =
      evolution.getAddRecExpr(of(range.start), of(range.step), range.loop, llvm::SCEV::FlagAnyWrap);
  for (llvm::PHINode& phi : range.loop->getHeader()->phis()) {
    if (phi.getType() == index->getType() && of(&phi) == index) range.index = &phi;
  }
  if (range.index == nullptr) return false;

  const llvm::SCEV* passes = evolution.getExitCount(range.loop, range.test->getParent());
  const llvm::SCEV* count = of(range.count);
  const llvm::SCEV* one = evolution.getOne(count->getType());
  range.tests_next = passes != count;
  range.may_wrap =
      evolution.getUnsignedRangeMax(of(range.end)).ugt(~evolution.getUnsignedRangeMax(of(range.step)));
  // That form is harder to count, and more inlining may yet show that nothing wraps.
  if (range.may_wrap && (!range.tests_next || llvm::isa<llvm::Constant>(range.step) ||
                         !backend::is_kernel(*range.test->getFunction())))
    return false;
  if (!range.tests_next) return true;
  return (passes == evolution.getMinusSCEV(count, one) ||
          passes == evolution.getMinusSCEV(evolution.getUMaxExpr(count, one), one)) &&
         (evolution.isLoopEntryGuardedByCond(range.loop, ICmpInst::ICMP_NE, count,
                                             evolution.getZero(count->getType())) ||
          evolution.isLoopEntryGuardedByCond(range.loop, ICmpInst::ICMP_ULT, of(range.start), of(range.end)));
}

std::optional<SteppedRange> stepped_range(llvm::Loop& loop, llvm::FunctionAnalysisManager& analyses) {
  if (loop.getLoopPredecessor() == nullptr || loop.getLoopLatch() == nullptr) return std::nullopt;
  llvm::SmallVector<llvm::BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  for (llvm::BasicBlock* block : exiting) {
    auto* test = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
    auto* comparison = test != nullptr ? llvm::dyn_cast<ICmpInst>(test->getCondition()) : nullptr;
    if (comparison == nullptr) continue;
    for (Value* count : possible_counts(loop, *comparison)) {
      const std::optional<Quotient> quotient =
          count->getType()->isIntegerTy() ? rounded_up(count) : std::nullopt;
      if (!quotient) continue;
      const auto [length, step] = *quotient;
      SteppedRange range{&loop, test, count, llvm::Constant::getNullValue(length->getType()), length, step};
      Value* start = nullptr;
      Value* end = nullptr;
      if (match(length, m_CombineOr(m_Intrinsic<llvm::Intrinsic::usub_sat>(m_Value(end), m_Value(start)),
                                    m_NUWSub(m_Value(end), m_Value(start))))) {
        range.start = start;
        range.end = end;
      }
      if (complete(range, analyses.getResult<llvm::ScalarEvolutionAnalysis>(*block->getParent())))
        return range;
    }
  }
  return std::nullopt;
}

// LLVM sees this for itself only if the index cannot wrap.
void drop_checks_against_end(const SteppedRange& range) {
  for (llvm::User* user : llvm::to_vector(range.index->users())) {
    llvm::CmpPredicate predicate;
    if (match(user, m_c_ICmp(predicate, m_Specific(range.index), m_Specific(range.end))) &&
        (predicate == ICmpInst::ICMP_ULT || predicate == ICmpInst::ICMP_UGE) &&
        range.loop->contains(llvm::cast<ICmpInst>(user)) &&
        range.test->getParent() == range.loop->getLoopLatch())
      user->replaceAllUsesWith(llvm::ConstantInt::getBool(user->getType(), predicate == ICmpInst::ICMP_ULT));
  }
}

void compare_with_end(const SteppedRange& range) {
  llvm::BasicBlock* latch = range.loop->getLoopLatch();
  llvm::IRBuilder<> builder(range.tests_next ? range.test : latch->getTerminator());
  const auto wide = [&](Value* value) { return builder.CreateZExt(value, range.count->getType()); };
  Value* next = builder.CreateNUWAdd(range.index, wide(range.step));
  range.index->setIncomingValueForBlock(latch, next);

  builder.SetInsertPoint(range.loop->getLoopPredecessor()->getTerminator());
  Value* bound = wide(range.end);
  if (range.may_wrap) {
    drop_checks_against_end(range);
    bound = builder.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, bound, wide(range.step));
  }
  builder.SetInsertPoint(range.test);
  const bool stays_if_true = range.loop->contains(range.test->getSuccessor(0));
  range.test->setCondition(builder.CreateICmp(stays_if_true ? ICmpInst::ICMP_ULT : ICmpInst::ICMP_UGE,
                                              range.tests_next && !range.may_wrap ? next : range.index,
                                              bound));

  for (llvm::User* user : llvm::to_vector(range.count->users())) {
    llvm::CmpPredicate predicate;
    if (!match(user, m_ICmp(predicate, m_Specific(range.count), m_Zero())) ||
        !ICmpInst::isEquality(predicate))
      continue;
    builder.SetInsertPoint(llvm::cast<ICmpInst>(user));
    user->replaceAllUsesWith(builder.CreateICmp(
        predicate == ICmpInst::ICMP_NE ? ICmpInst::ICMP_ULT : ICmpInst::ICMP_UGE, range.start, range.end));
  }
}

}  // namespace

bool compare_with_ends(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
  llvm::SmallVector<SteppedRange> ranges;
  for (llvm::Loop* loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder()) {
    if (const auto range = stepped_range(*loop, analyses)) ranges.push_back(*range);
  }
  llvm::for_each(ranges, compare_with_end);
  return !ranges.empty();
}

}  // namespace oxide::llvm_emit
