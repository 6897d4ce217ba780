// Finds conditions, testable ahead of a loop, under which a comparison holds in all its turns.
#pragma once

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include <optional>

#include "optimizations/fixed_values.hpp"
#include "optimizations/loop_exits.hpp"

namespace oxide::llvm_emit {

struct Comparison {
  llvm::CmpInst::Predicate predicate;
  const llvm::SCEV* left;
  const llvm::SCEV* right;
  bool operator==(const Comparison&) const = default;
};

/// An index that is extended from a narrow counter, and a counter of its own width that it equals.
struct WideCounter {
  const llvm::SCEV* index;
  const llvm::SCEV* counter;
};

/// Succeeds if all `claims` are true, or if one of `guards` is not.
struct Proof {
  llvm::SmallVector<Comparison, 4> claims;
  llvm::SmallVector<Outcome, 2> guards;
  /// If it fails, so does the comparison, in some turn up to the last that the loop's count allows.
  bool exact = false;
  /// Holds wherever the comparison is made, if the proof succeeds.
  std::optional<WideCounter> wide;
};

/// The outcome as a comparison of integers, with no `>` or `>=`.
std::optional<Comparison> as_comparison(Outcome outcome, llvm::ScalarEvolution& evolution);

/// Whether it is a negative constant, or a multiple of one.
bool looks_negative(const llvm::SCEV* value);

class LoopProver {
 public:
  /// With `uniform`, a proof has one result for all the threads of a block. The loop needs a preheader.
  LoopProver(llvm::Loop& loop, llvm::ScalarEvolution& evolution, llvm::DominatorTree& dominators,
             bool uniform);

  /// Proves `goal` wherever `guards` hold, even with up to `spread` added to its left side.
  std::optional<Proof> prove(Comparison goal, std::uint64_t spread, llvm::ArrayRef<Outcome> guards);

  /// Computes, in the preheader, whether all the proofs succeed.
  llvm::Value* emit(llvm::ArrayRef<Proof> proofs);

 private:
  using Expression = const llvm::SCEV*;

  /// The values from `low` to `low + extent`, which may wrap around.
  struct Span {
    Expression low;
    Expression extent;
  };
  struct Limits {
    Expression low;
    Expression high;
  };
  /// What the guards say about a value. A limit that they do not give is null.
  struct Fact {
    Expression value;
    Expression low = nullptr;
    Expression high = nullptr;
    Expression excluded = nullptr;
    bool in_use = false;
  };

  bool is_fixed(Expression value) { return fixed_.contains(value); }
  llvm::ConstantRange range(Expression value);
  Expression at_most(Expression value, const llvm::APInt& ceiling);
  Expression last_turn(const llvm::Loop* loop);

  void learn(llvm::ArrayRef<Outcome> guards);
  void learn(Comparison known);
  bool prove_order(Comparison goal, Expression spread);
  bool is_exact(Comparison goal, std::uint64_t spread);
  Expression widened(Expression counter, const llvm::SCEVCastExpr* index);
  void claim(llvm::CmpInst::Predicate predicate, Expression left, Expression right);
  Expression sum(Expression left, Expression right);
  Expression product(Expression left, Expression right);
  Span add(Span left, Span right);
  Span scale(Span span, Expression factor);
  Span between(Expression low, Expression high);

  std::optional<Limits> limits(Expression value);
  std::optional<Span> span(Expression value);
  std::optional<Span> guarded_span(Fact& fact, bool roughly);
  std::optional<Span> own_span(Expression value);
  std::optional<Span> recurrence_span(const llvm::SCEVAddRecExpr* value);
  std::optional<Span> span_by_latch(const llvm::SCEVAddRecExpr* value);
  std::optional<Span> cast_span(const llvm::SCEVCastExpr* value);
  std::optional<Span> product_span(const llvm::SCEVMulExpr* value);
  std::optional<Span> extreme_span(const llvm::SCEVMinMaxExpr* value);
  std::optional<Span> choice_span(llvm::SelectInst& choice);
  std::optional<Span> thread_span(const llvm::SCEVUnknown* value);
  Expression factor_of(Expression value, Expression part);

  llvm::Loop& loop_;
  llvm::ScalarEvolution& evolution_;
  bool uniform_;
  llvm::Instruction* ahead_;
  llvm::ScalarEvolution::LoopGuards entry_guards_;
  llvm::SmallVector<Outcome> entry_outcomes_;
  llvm::DenseMap<Expression, llvm::APInt> entry_ceilings_;
  FixedValues fixed_;
  llvm::DenseMap<const llvm::Loop*, Expression> last_turns_;

  // Of the proof in hand.
  Proof proof_;
  llvm::SmallVector<Fact> facts_;
  llvm::DenseMap<Expression, llvm::APInt> ceilings_;
  bool hopeless_ = false;
  bool rough_ = false;   ///< It may fail needlessly.
  bool counted_ = true;  ///< Every counter's span came from its loop's count.
  unsigned steps_ = 0;
};

}  // namespace oxide::llvm_emit
