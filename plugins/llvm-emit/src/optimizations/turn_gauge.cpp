#include "optimizations/turn_gauge.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace oxide::llvm_emit {
namespace {

using llvm::ICmpInst;
using llvm::SCEV;

// Up to here, a step times `most_turns` fits in 64 bits.
constexpr std::uint64_t longest_step = UINT64_MAX / TurnGauge::most_turns;

// A test that passes in turn `j`, from 0, if `j * step < distance`.
struct Test {
  const SCEV* distance;
  const SCEV* step;
  bool is_last;  ///< In its turn.
};

llvm::BasicBlock* end_of_turn(const llvm::Loop& loop) {
  llvm::BasicBlock* latch = loop.getLoopLatch();
  if (loop.isLoopExiting(latch)) return latch;
  const auto is_harmless = [](const llvm::Instruction& instruction) {
    return instruction.isTerminator() || llvm::isSafeToSpeculativelyExecute(&instruction);
  };
  return llvm::all_of(*latch, is_harmless) ? latch->getSinglePredecessor() : nullptr;
}

class Gauger {
 public:
  Gauger(llvm::Loop& loop, llvm::BranchInst& last_test, llvm::ScalarEvolution& evolution)
      : loop_(loop),
        last_test_(last_test),
        evolution_(evolution),
        wide_(llvm::Type::getInt64Ty(loop.getHeader()->getContext())) {}

  bool add_counts(llvm::ArrayRef<llvm::BasicBlock*> exiting) {
    const auto divides = [](const SCEV* part) {
      const auto* quotient = llvm::dyn_cast<llvm::SCEVUDivExpr>(part);
      return quotient != nullptr && !llvm::isa<llvm::SCEVConstant>(quotient->getRHS());
    };
    for (const llvm::BasicBlock* block : exiting) {
      const SCEV* count = evolution_.getExitCount(&loop_, block);
      if (llvm::isa<llvm::SCEVCouldNotCompute>(count) || llvm::SCEVExprContains(count, divides) ||
          !add(count, evolution_.getOne(wide_), *block)) {
        tests_.clear();
        return false;
      }
    }
    return true;
  }

  bool add_comparisons(llvm::Value* condition, bool holds, const llvm::BasicBlock& block) {
    using namespace llvm::PatternMatch;
    llvm::Value* first = nullptr;
    llvm::Value* second = nullptr;
    if (holds ? match(condition, m_LogicalAnd(m_Value(first), m_Value(second)))
              : match(condition, m_LogicalOr(m_Value(first), m_Value(second))))
      return tests_.size() < most_tests && add_comparisons(first, holds, block) &&
             add_comparisons(second, holds, block);
    const auto* comparison = llvm::dyn_cast<ICmpInst>(condition);
    if (comparison == nullptr || comparison->isEquality() ||
        !comparison->getOperand(0)->getType()->isIntegerTy())
      return false;
    const ICmpInst::Predicate predicate =
        holds ? comparison->getPredicate() : comparison->getInversePredicate();
    const SCEV* low = evolution_.getSCEV(comparison->getOperand(0));
    const SCEV* high = evolution_.getSCEV(comparison->getOperand(1));
    if (ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate)) std::swap(low, high);
    // What is safe for `<` is safe for `<=`.
    return add_less(low, high, ICmpInst::isSigned(predicate), block);
  }

  std::optional<TurnGauge> expand(bool counted) {
    const SCEV* step = tests_.front().step;
    llvm::Instruction* place = loop_.getLoopPreheader()->getTerminator();
    llvm::SCEVExpander expander(evolution_, "gauge");
    llvm::APInt highest = llvm::APInt::getMaxValue(64);
    const llvm::APInt highest_step = evolution_.getUnsignedRangeMax(step);
    for (const Test& test : tests_) {
      if (test.step != step || !expander.isSafeToExpandAt(test.distance, place)) return std::nullopt;
      const llvm::APInt distance =
          evolution_.getUnsignedRangeMax(evolution_.applyLoopGuards(test.distance, &loop_));
      highest = llvm::APIntOps::umin(highest, distance.uadd_sat(highest_step).uadd_sat(highest_step));
    }
    if (!expander.isSafeToExpandAt(step, place)) return std::nullopt;

    llvm::IRBuilder<> builder(place);
    // The loop might have stopped before it branched on one that is poison.
    const auto value_of = [&](const SCEV* expression) {
      llvm::Value* value = expander.expandCodeFor(expression, wide_, place);
      return llvm::isa<llvm::ConstantInt>(value) ? value : builder.CreateFreeze(value);
    };
    TurnGauge gauge{nullptr, value_of(step), &last_test_,
                    counted && tests_.size() == 1 && !highest.isMaxValue()};
    for (const Test& test : tests_) {
      llvm::Value* level = value_of(test.distance);
      llvm::Value* slack = test.is_last ? builder.CreateShl(gauge.step, 1) : gauge.step;
      // If this wraps, it only promises less.
      level = builder.CreateAdd(level, slack);
      gauge.level = gauge.level == nullptr
                        ? level
                        : builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, gauge.level, level);
    }
    if (highest_step.ugt(longest_step)) {
      gauge.level = builder.CreateSelect(builder.CreateICmpULE(gauge.step, builder.getInt64(longest_step)),
                                         gauge.level, builder.getInt64(0));
    } else if (highest.isIntN(32) && (highest_step * TurnGauge::most_turns).isIntN(32)) {
      gauge.level = builder.CreateTrunc(gauge.level, builder.getInt32Ty());
      gauge.step = builder.CreateTrunc(gauge.step, builder.getInt32Ty());
    }
    return gauge;
  }

 private:
  static constexpr std::size_t most_tests = 8;

  bool add(const SCEV* distance, const SCEV* step, const llvm::BasicBlock& block) {
    if (evolution_.getTypeSizeInBits(distance->getType()) > 64) return false;
    tests_.push_back({evolution_.getNoopOrZeroExtend(distance, wide_),
                      evolution_.getNoopOrZeroExtend(step, wide_), &block == last_test_.getParent()});
    return true;
  }

  bool add_less(const SCEV* low, const SCEV* high, bool is_signed, const llvm::BasicBlock& block) {
    const bool rises = evolution_.isLoopInvariant(high, &loop_);
    if (!evolution_.isLoopInvariant(rises ? high : low, &loop_)) return false;
    // A slice's iterator divides the bytes that it has left by an element's size.
    if (const auto* quotient = llvm::dyn_cast<llvm::SCEVUDivExpr>(high); quotient != nullptr && !rises) {
      const auto* size = llvm::dyn_cast<llvm::SCEVConstant>(quotient->getRHS());
      if (size == nullptr || is_signed) return false;
      const SCEV* least = evolution_.getAddExpr(low, evolution_.getOne(low->getType()));
      // If that wraps to 0, the new bound is the greatest number, and nothing is promised.
      const bool fits = evolution_.willNotOverflow(llvm::Instruction::Mul, false, least, size);
      return fits && add_less(evolution_.getMinusSCEV(evolution_.getMulExpr(least, size),
                                                      evolution_.getOne(low->getType())),
                              quotient->getLHS(), false, block);
    }
    const auto* counter = llvm::dyn_cast<llvm::SCEVAddRecExpr>(rises ? low : high);
    if (counter == nullptr || counter->getLoop() != &loop_ || !counter->isAffine()) return false;
    (rises ? low : high) = counter->getStart();
    const SCEV* top = is_signed ? evolution_.getSMaxExpr(low, high) : evolution_.getUMaxExpr(low, high);
    const SCEV* step = counter->getStepRecurrence(evolution_);
    if (!rises) step = evolution_.getNegativeSCEV(step);
    return !evolution_.isKnownNegative(step) && add(evolution_.getMinusSCEV(top, low), step, block);
  }

  llvm::Loop& loop_;
  llvm::BranchInst& last_test_;
  llvm::ScalarEvolution& evolution_;
  llvm::Type* wide_;
  llvm::SmallVector<Test> tests_;
};

}  // namespace

std::optional<TurnGauge> gauge_turns(llvm::Loop& loop, llvm::ScalarEvolution& evolution,
                                     const llvm::DominatorTree& dominators) {
  llvm::SmallVector<llvm::BasicBlock*> exiting;
  loop.getExitingBlocks(exiting);
  const auto is_plain = [&](const llvm::BasicBlock* block) {
    return llvm::isa<llvm::BranchInst>(block->getTerminator()) &&
           dominators.dominates(block, loop.getLoopLatch());
  };
  llvm::BasicBlock* last = end_of_turn(loop);
  if (!llvm::is_contained(exiting, last) || !llvm::all_of(exiting, is_plain)) return std::nullopt;
  Gauger gauger(loop, *llvm::cast<llvm::BranchInst>(last->getTerminator()), evolution);
  if (gauger.add_counts(exiting)) return gauger.expand(true);
  for (const llvm::BasicBlock* block : exiting) {
    const auto* branch = llvm::cast<llvm::BranchInst>(block->getTerminator());
    if (!gauger.add_comparisons(branch->getCondition(), loop.contains(branch->getSuccessor(0)), *block))
      return std::nullopt;
  }
  return gauger.expand(false);
}

}  // namespace oxide::llvm_emit
