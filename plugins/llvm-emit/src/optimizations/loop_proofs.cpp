#include "optimizations/loop_proofs.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace oxide::llvm_emit {
namespace {

using llvm::CmpInst;
using llvm::dyn_cast;
using llvm::isa;
using llvm::SCEV;

// This keeps the work for one check constant.
constexpr unsigned most_terms = 96;

bool is_sign_test(const Comparison& test) {
  return (test.predicate == CmpInst::ICMP_SLT && test.left->isAllOnesValue()) ||
         (test.predicate == CmpInst::ICMP_SLE && test.left->isZero());
}

}  // namespace

std::optional<Comparison> as_comparison(Outcome outcome, llvm::ScalarEvolution& evolution) {
  const auto* compare = dyn_cast<llvm::ICmpInst>(outcome.condition);
  if (compare == nullptr || !compare->getOperand(0)->getType()->isIntegerTy()) return std::nullopt;
  const unsigned bits = compare->getOperand(0)->getType()->getIntegerBitWidth();
  if (bits < 8 || bits > 64) return std::nullopt;
  const auto predicate = outcome.value ? compare->getPredicate() : compare->getInversePredicate();
  const SCEV* left = evolution.getSCEV(compare->getOperand(0));
  const SCEV* right = evolution.getSCEV(compare->getOperand(1));
  if (left->getExpressionSize() > most_terms || right->getExpressionSize() > most_terms) return std::nullopt;
  if (llvm::ICmpInst::isGT(predicate) || llvm::ICmpInst::isGE(predicate))
    return Comparison{CmpInst::getSwappedPredicate(predicate), right, left};
  return Comparison{predicate, left, right};
}

LoopProver::LoopProver(llvm::Loop& loop, llvm::ScalarEvolution& evolution, llvm::DominatorTree& dominators,
                       bool uniform)
    : loop_(loop),
      evolution_(evolution),
      uniform_(uniform),
      ahead_(loop.getLoopPreheader()->getTerminator()),
      entry_guards_(llvm::ScalarEvolution::LoopGuards::collect(&loop, evolution)),
      entry_outcomes_(guards_of(ahead_->getParent(), nullptr, dominators)),
      fixed_(ahead_, entry_outcomes_, evolution, dominators, uniform) {
  for (const Outcome& outcome : entry_outcomes_) {
    const auto known = as_comparison(outcome, evolution);
    if (!known || CmpInst::isSigned(known->predicate) || known->predicate == CmpInst::ICMP_EQ) continue;
    Comparison order = *known;
    if (order.predicate == CmpInst::ICMP_NE) {
      if (!order.right->isZero()) continue;
      order = {CmpInst::ICMP_ULT, order.right, order.left};
    }
    // Counts are made of such differences.
    const llvm::APInt most = range(order.right).getUnsignedMax();
    Expression difference = evolution.getMinusSCEV(order.right, order.left);
    at_most(order.left, most);
    at_most(difference, most);
    if (order.predicate == CmpInst::ICMP_ULT)
      at_most(evolution.getMinusSCEV(difference, evolution.getOne(difference->getType())), most - 1);
  }
  entry_ceilings_ = ceilings_;
}

llvm::ConstantRange LoopProver::range(Expression value) {
  llvm::ConstantRange all = evolution_.getUnsignedRange(value).intersectWith(
      evolution_.getUnsignedRange(evolution_.applyLoopGuards(value, entry_guards_)),
      llvm::ConstantRange::Unsigned);
  if (const auto* quotient = dyn_cast<llvm::SCEVUDivExpr>(value)) {
    if (const auto* divisor = dyn_cast<llvm::SCEVConstant>(quotient->getRHS()); divisor && !divisor->isZero())
      all = all.intersectWith(range(quotient->getLHS()).udiv(divisor->getAPInt()),
                              llvm::ConstantRange::Unsigned);
  }
  const auto ceiling = ceilings_.find(value);
  if (ceiling == ceilings_.end()) return all;
  return all.intersectWith(llvm::ConstantRange::makeExactICmpRegion(CmpInst::ICMP_ULE, ceiling->second),
                           llvm::ConstantRange::Unsigned);
}

// Notes that the value is at most `ceiling` whenever the goal is tested.
const SCEV* LoopProver::at_most(Expression value, const llvm::APInt& ceiling) {
  if (ceiling.ult(range(value).getUnsignedMax())) ceilings_[value] = ceiling;
  return value;
}

void LoopProver::learn(llvm::ArrayRef<Outcome> guards) {
  llvm::SmallVector<Comparison> known;
  for (const Outcome& guard : guards) {
    const auto comparison = as_comparison(guard, evolution_);
    if (!comparison) continue;
    known.push_back(*comparison);
    // `a >= 0 && b >= 0` is tested as `(a | b) >= 0`.
    const auto* leaf = dyn_cast<llvm::SCEVUnknown>(comparison->right);
    const auto* both = leaf != nullptr ? dyn_cast<llvm::Instruction>(leaf->getValue()) : nullptr;
    if (both == nullptr || both->getOpcode() != llvm::Instruction::Or || !is_sign_test(*comparison)) continue;
    for (llvm::Value* each : both->operands())
      known.push_back({comparison->predicate, comparison->left, evolution_.getSCEV(each)});
  }
  const auto is_natural = [&](Expression value) {
    return evolution_.isKnownNonNegative(value) || llvm::any_of(known, [&](const Comparison& each) {
             return each.right == value && CmpInst::isSigned(each.predicate) &&
                    (evolution_.isKnownNonNegative(each.left) || is_sign_test(each));
           });
  };
  for (Comparison each : known) {
    if (CmpInst::isSigned(each.predicate)) {
      if (!is_natural(each.left)) continue;
      each.predicate = llvm::ICmpInst::getUnsignedPredicate(each.predicate);
    }
    learn(each);
    // An index is often a wider copy of what was compared.
    llvm::Type* wide = llvm::Type::getInt64Ty(ahead_->getContext());
    if (each.left->getType() == wide) continue;
    learn({each.predicate, evolution_.getZeroExtendExpr(each.left, wide),
           evolution_.getZeroExtendExpr(each.right, wide)});
    if (is_natural(each.left) && is_fixed(each.right)) {
      learn({each.predicate, evolution_.getSignExtendExpr(each.left, wide),
             evolution_.getZeroExtendExpr(each.right, wide)});
    }
  }
}

void LoopProver::learn(Comparison known) {
  const bool limits_left = is_fixed(known.right);
  if (limits_left == is_fixed(known.left) || known.predicate == CmpInst::ICMP_EQ) return;
  Expression value = limits_left ? known.left : known.right;
  Expression limit = limits_left ? known.right : known.left;
  auto* fact = llvm::find_if(facts_, [&](const Fact& each) { return each.value == value; });
  if (fact == facts_.end()) fact = &facts_.emplace_back(Fact{value});
  Expression gap = evolution_.getConstant(value->getType(), known.predicate == CmpInst::ICMP_ULE ? 0 : 1);
  if (known.predicate == CmpInst::ICMP_NE && !limit->isZero()) {
    fact->excluded = limit;
  } else if (known.predicate != CmpInst::ICMP_NE && limits_left) {
    limit =
        at_most(evolution_.getMinusSCEV(limit, gap), range(limit).getUnsignedMax() - (gap->isOne() ? 1 : 0));
    fact->high = fact->high == nullptr ? limit : evolution_.getUMinExpr(fact->high, limit);
  } else {
    limit = evolution_.getAddExpr(limit, gap);
    fact->low = fact->low == nullptr ? limit : evolution_.getUMaxExpr(fact->low, limit);
  }
}

void LoopProver::claim(CmpInst::Predicate predicate, Expression left, Expression right) {
  const llvm::ConstantRange lefts = range(left);
  const llvm::ConstantRange rights = range(right);
  if (lefts.icmp(predicate, rights) || evolution_.isKnownPredicate(predicate, left, right)) return;
  const CmpInst::Predicate inverse = CmpInst::getInversePredicate(predicate);
  hopeless_ |= lefts.icmp(inverse, rights) || evolution_.isKnownPredicate(inverse, left, right);
  proof_.claims.push_back({predicate, left, right});
}

// For unsigned `<` and `<=`.
bool LoopProver::prove_order(Comparison goal, Expression spread) {
  const auto left = span(goal.left);
  if (!left) return false;
  Expression highest = sum(left->low, sum(left->extent, spread));
  // Sides that move together, such as the ends of `i..i + n`, are in order unless the greater wraps around.
  if (Expression gap = evolution_.getMinusSCEV(goal.right, goal.left);
      !is_fixed(goal.right) && is_fixed(gap)) {
    sum(highest, gap);
    claim(goal.predicate, spread, gap);
    return true;
  }
  // The extremes of two sides that move need not fall in the same turn.
  if (!is_fixed(goal.left) && !is_fixed(goal.right)) return false;
  const auto right = limits(goal.right);
  if (right) claim(goal.predicate, highest, right->low);
  return right.has_value();
}

bool LoopProver::is_exact(Comparison goal, std::uint64_t spread) {
  if (uniform_ || rough_ || !is_fixed(goal.right)) return false;
  const bool has_small_bound = range(goal.right).isAllNonNegative();
  if (is_fixed(goal.left)) return spread == 0 || has_small_bound;
  const auto* index = dyn_cast<llvm::SCEVAddRecExpr>(goal.left);
  if (index == nullptr || index->getLoop() != &loop_ || !is_fixed(index->getStart()) ||
      last_turn(&loop_) == nullptr)
    return false;
  // An index that leaves the range must not be able to jump over all the values outside it.
  Expression step = index->getOperand(1);
  if (goal.predicate != CmpInst::ICMP_ULE && spread == 0 && (step->isOne() || step->isAllOnesValue()))
    return true;
  if (goal.predicate == CmpInst::ICMP_NE) return false;
  if (looks_negative(step)) step = evolution_.getNegativeSCEV(step);
  if (has_small_bound && range(step).isAllNonNegative()) return true;
  // Or nothing can overflow.
  return proof_.claims.size() == 1 && proof_.claims[0].right == goal.right &&
         proof_.claims[0].predicate == CmpInst::ICMP_ULT;
}

const SCEV* LoopProver::widened(Expression counter, const llvm::SCEVCastExpr* index) {
  llvm::Type* type = index->getType();
  const auto* recurrence = dyn_cast<llvm::SCEVAddRecExpr>(counter);
  if (recurrence == nullptr || !loop_.contains(recurrence->getLoop()))
    return evolution_.getCastExpr(index->getSCEVType(), counter, type);
  Expression step = recurrence->getOperand(1);
  step =
      looks_negative(step)
          ? evolution_.getNegativeSCEV(evolution_.getZeroExtendExpr(evolution_.getNegativeSCEV(step), type))
          : evolution_.getZeroExtendExpr(step, type);
  return evolution_.getAddRecExpr(widened(recurrence->getStart(), index), step, recurrence->getLoop(),
                                  SCEV::FlagAnyWrap);
}

std::optional<Proof> LoopProver::prove(Comparison goal, std::uint64_t spread,
                                       llvm::ArrayRef<Outcome> guards) {
  proof_ = {};
  facts_.clear();
  ceilings_ = entry_ceilings_;
  hopeless_ = rough_ = false;
  counted_ = true;
  steps_ = 0;
  learn(guards);
  if (uniform_) learn(entry_outcomes_);

  llvm::Type* type = goal.left->getType();
  if (spread == 0 && is_fixed(goal.left) && is_fixed(goal.right)) {
    claim(goal.predicate, goal.left, goal.right);
  } else if (goal.predicate == CmpInst::ICMP_NE) {
    if (is_fixed(goal.left)) std::swap(goal.left, goal.right);
    const auto all = is_fixed(goal.right) ? span(goal.left) : std::nullopt;
    if (!all) return std::nullopt;
    claim(CmpInst::ICMP_ULT, all->extent, evolution_.getMinusSCEV(goal.right, all->low));
  } else {
    if (CmpInst::isSigned(goal.predicate)) {
      Expression bias = evolution_.getConstant(llvm::APInt::getSignMask(type->getIntegerBitWidth()));
      goal = {llvm::ICmpInst::getUnsignedPredicate(goal.predicate), evolution_.getAddExpr(goal.left, bias),
              evolution_.getAddExpr(goal.right, bias)};
    }
    if (goal.predicate == CmpInst::ICMP_EQ || !prove_order(goal, evolution_.getConstant(type, spread)))
      return std::nullopt;
  }
  if (hopeless_) return std::nullopt;
  llvm::copy_if(guards, std::back_inserter(proof_.guards),
                [&](const Outcome& guard) { return fixed_.contains(guard.condition); });
  proof_.exact = guards.empty() && is_exact(goal, spread);
  if (isa<llvm::SCEVZeroExtendExpr, llvm::SCEVSignExtendExpr>(goal.left) && counted_ &&
      !is_fixed(goal.left)) {
    const auto* index = llvm::cast<llvm::SCEVCastExpr>(goal.left);
    if (isa<llvm::SCEVAddRecExpr>(index->getOperand(0)))
      proof_.wide = {index, widened(index->getOperand(0), index)};
  }
  return proof_;
}

llvm::Value* LoopProver::emit(llvm::ArrayRef<Proof> proofs) {
  llvm::SCEVExpander expander(evolution_, "proof");
  llvm::IRBuilder<> builder(ahead_);
  const auto expand = [&](Expression value) {
    return expander.expandCodeFor(fixed_.computable(value), value->getType(), ahead_);
  };
  llvm::Value* all = builder.getTrue();
  for (const Proof& proof : proofs) {
    llvm::Value* succeeds = builder.getTrue();
    for (const Comparison& each : proof.claims) {
      llvm::Value* left = expand(each.left);
      succeeds = builder.CreateAnd(builder.CreateICmp(each.predicate, left, expand(each.right)), succeeds);
    }
    for (const Outcome& guard : proof.guards) {
      llvm::Value* condition = fixed_.frozen(guard.condition);
      succeeds = builder.CreateOr(guard.value ? builder.CreateNot(condition) : condition, succeeds);
    }
    all = builder.CreateAnd(succeeds, all);
  }
  return all;
}

}  // namespace oxide::llvm_emit
