#include "optimizations/loop_proofs.hpp"

#include <llvm/Analysis/ScalarEvolutionDivision.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace oxide::llvm_emit {
namespace {

using llvm::CmpInst;
using llvm::dyn_cast;
using llvm::isa;
using llvm::SCEV;

// These keep the work for one check constant.
constexpr unsigned most_steps = 64;
constexpr unsigned most_dominators = 48;
constexpr unsigned most_terms = 96;
constexpr unsigned most_depth = 12;

bool looks_negative(const SCEV* value) {
  if (const auto* constant = dyn_cast<llvm::SCEVConstant>(value)) return constant->getAPInt().isNegative();
  return value->isNonConstantNegative();
}

bool subtracts(const SCEV* value) {
  return llvm::SCEVExprContains(value, looks_negative);
}

bool is_sign_test(const Comparison& test) {
  return (test.predicate == CmpInst::ICMP_SLT && test.left->isAllOnesValue()) ||
         (test.predicate == CmpInst::ICMP_SLE && test.left->isZero());
}

// A branch on poison is undefined, so what flows into one that was taken is not poison.
void add_defined(const llvm::Value* value, llvm::SmallPtrSetImpl<const llvm::Value*>& defined,
                 unsigned depth = 0) {
  const auto* instruction = dyn_cast<llvm::Instruction>(value);
  if (!defined.insert(value).second || instruction == nullptr || depth == most_depth) return;
  for (const llvm::Use& operand : instruction->operands()) {
    if (llvm::propagatesPoison(operand)) add_defined(operand, defined, depth + 1);
  }
}

struct LeafRewriter : llvm::SCEVRewriteVisitor<LeafRewriter> {
  using Rule = llvm::function_ref<const SCEV*(const SCEV*)>;
  LeafRewriter(llvm::ScalarEvolution& evolution, Rule rule) : SCEVRewriteVisitor(evolution), rule(rule) {}
  const SCEV* visitUnknown(const llvm::SCEVUnknown* value) { return rule(value); }
  const SCEV* visitUDivExpr(const llvm::SCEVUDivExpr* value) {
    return isa<llvm::SCEVConstant>(value->getRHS()) ? SCEVRewriteVisitor::visitUDivExpr(value) : rule(value);
  }
  Rule rule;
};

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
      dominators_(dominators),
      uniform_(uniform),
      ahead_(loop.getLoopPreheader()->getTerminator()),
      entry_guards_(llvm::ScalarEvolution::LoopGuards::collect(&loop, evolution)),
      entry_outcomes_(guards_of(ahead_->getParent(), nullptr, dominators)) {
  for (const Outcome& outcome : entry_outcomes_) {
    add_defined(outcome.condition, defined_);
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

bool LoopProver::is_uniform(const llvm::Value* value, unsigned depth) {
  if (isa<llvm::ConstantInt>(value)) return true;
  if (const auto* parameter = dyn_cast<llvm::Argument>(value))
    return parameter->getParent()->getCallingConv() == llvm::CallingConv::PTX_Kernel &&
           !parameter->hasByValAttr();
  if (const auto known = uniform_values_.find(value); known != uniform_values_.end()) return known->second;
  if (depth == most_depth) return false;
  const auto all_uniform = [&](const auto& operands) {
    return llvm::all_of(operands, [&](const llvm::Value* operand) { return is_uniform(operand, depth + 1); });
  };
  bool uniform = false;
  if (isa<llvm::MinMaxIntrinsic, llvm::SaturatingInst>(value)) {
    uniform = all_uniform(llvm::cast<llvm::CallInst>(value)->args());
  } else if (const auto* call = dyn_cast<llvm::IntrinsicInst>(value)) {
    llvm::StringRef name = call->getCalledFunction()->getName();
    uniform = name.consume_front("llvm.nvvm.read.ptx.sreg.") &&
              llvm::is_contained({"ntid", "ctaid", "nctaid"}, name.split('.').first);
  } else if (isa<llvm::BinaryOperator, llvm::CastInst, llvm::ICmpInst, llvm::SelectInst, llvm::FreezeInst,
                 llvm::GetElementPtrInst>(value)) {
    uniform = all_uniform(llvm::cast<llvm::Instruction>(value)->operands());
  }
  return uniform_values_[value] = uniform;
}

// A fixed value is one that a proof may use.
bool LoopProver::is_fixed(llvm::Value* value) {
  return dominators_.dominates(value, ahead_) && (!uniform_ || is_uniform(value));
}

bool LoopProver::is_fixed(Expression value) {
  return !isa<llvm::SCEVCouldNotCompute>(value) && !llvm::SCEVExprContains(value, [&](Expression part) {
    if (const auto* leaf = dyn_cast<llvm::SCEVUnknown>(part)) return !is_fixed(leaf->getValue());
    if (const auto* recurrence = dyn_cast<llvm::SCEVAddRecExpr>(part))
      return uniform_ || !recurrence->isAffine() || !recurrence->getLoop()->contains(ahead_) ||
             recurrence->getLoop()->getLoopPreheader() == nullptr;
    const auto* quotient = dyn_cast<llvm::SCEVUDivExpr>(part);
    if (quotient == nullptr) return false;
    return isa<llvm::SCEVConstant>(quotient->getRHS()) ? quotient->getRHS()->isZero()
                                                       : division_ahead(quotient) == nullptr;
  });
}

// A proof divides by a variable only where the program has: that is slow, and the variable may be zero.
llvm::Instruction* LoopProver::division_ahead(const llvm::SCEVUDivExpr* quotient) {
  const llvm::DomTreeNode* node = dominators_.getNode(ahead_->getParent());
  for (unsigned hops = 0; node != nullptr && hops < most_dominators; ++hops, node = node->getIDom()) {
    for (llvm::Instruction& each : *node->getBlock()) {
      if (each.getOpcode() != llvm::Instruction::UDiv && each.getOpcode() != llvm::Instruction::URem)
        continue;
      if (!each.getType()->isIntegerTy() || each.getType()->getIntegerBitWidth() > 64 ||
          each.hasPoisonGeneratingFlags())
        continue;
      const auto is = [&](unsigned operand, Expression value) {
        Expression own = evolution_.getSCEV(each.getOperand(operand));
        llvm::Type* type = evolution_.getWiderType(own->getType(), value->getType());
        return evolution_.getNoopOrZeroExtend(own, type) == evolution_.getNoopOrZeroExtend(value, type);
      };
      if (is(0, quotient->getLHS()) && is(1, quotient->getRHS())) return &each;
    }
  }
  return nullptr;
}

// The loop may never use a value that is poison, but the proof branches on it.
llvm::Value* LoopProver::frozen(llvm::Value* value) {
  if (defined_.contains(value) ||
      llvm::isGuaranteedNotToBeUndefOrPoison(value, nullptr, ahead_, &dominators_))
    return value;
  llvm::Value*& copy = frozen_[value];
  if (copy == nullptr) copy = llvm::IRBuilder<>(ahead_).CreateFreeze(value);
  return copy;
}

// A fixed value, in a form that is safe to compute ahead of the loop.
const SCEV* LoopProver::computable(Expression value) {
  const auto rule = [&](Expression leaf) {
    if (const auto* unknown = dyn_cast<llvm::SCEVUnknown>(leaf))
      return evolution_.getUnknown(frozen(unknown->getValue()));
    llvm::Instruction* division = division_ahead(llvm::cast<llvm::SCEVUDivExpr>(leaf));
    llvm::Value* quotient = division;
    if (division->getOpcode() == llvm::Instruction::URem)
      quotient = llvm::IRBuilder<>(division).CreateUDiv(division->getOperand(0), division->getOperand(1));
    return evolution_.getTruncateOrZeroExtend(evolution_.getUnknown(frozen(quotient)), leaf->getType());
  };
  return LeafRewriter(evolution_, rule).visit(value);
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

// The number of the last turn that the loop can reach, from 0, or null.
const SCEV* LoopProver::last_turn(const llvm::Loop* loop) {
  if (const auto known = last_turns_.find(loop); known != last_turns_.end()) return known->second;
  llvm::SmallVector<llvm::BasicBlock*> exits;
  loop->getExitingBlocks(exits);
  Expression last = nullptr;
  for (const llvm::BasicBlock* exit : exits) {
    if (llvm::any_of(llvm::successors(exit), fails)) continue;
    Expression count = evolution_.getExitCount(loop, exit);
    if (!is_fixed(count)) continue;
    count = computable(count);
    last = last == nullptr ? count : evolution_.getUMinFromMismatchedTypes(last, count);
  }
  return last_turns_[loop] = last;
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

// This and `product` claim that the result does not overflow.
const SCEV* LoopProver::sum(Expression left, Expression right) {
  Expression result = evolution_.getAddExpr(left, right);
  bool overflows = false;
  const llvm::APInt most = range(left).getUnsignedMax().uadd_ov(range(right).getUnsignedMax(), overflows);
  if (!overflows) return at_most(result, most);
  claim(CmpInst::ICMP_ULE, right, result);
  return result;
}

const SCEV* LoopProver::product(Expression left, Expression right) {
  llvm::APInt most_left = range(left).getUnsignedMax();
  llvm::APInt most_right = range(right).getUnsignedMax();
  bool overflows = false;
  const llvm::APInt most = most_left.umul_ov(most_right, overflows);
  Expression result = evolution_.getMulExpr(left, right);
  if (!overflows) return at_most(result, most);

  if (isa<llvm::SCEVConstant>(left) || (!isa<llvm::SCEVConstant>(right) && most_left.ult(most_right))) {
    std::swap(left, right);
    std::swap(most_left, most_right);
  }
  const unsigned bits = most.getBitWidth();
  if (!isa<llvm::SCEVConstant>(right) && bits <= 32) {
    llvm::Type* wide = llvm::Type::getInt64Ty(ahead_->getContext());
    claim(CmpInst::ICMP_ULE,
          evolution_.getMulExpr(evolution_.getZeroExtendExpr(left, wide),
                                evolution_.getZeroExtendExpr(right, wide)),
          evolution_.getConstant(llvm::APInt::getLowBitsSet(64, bits)));
    return result;
  }
  if (!isa<llvm::SCEVConstant>(right)) {
    // Limiting both factors is cheaper than the high half of a product, and hardly ever fails.
    most_right = llvm::APIntOps::umin(most_right, llvm::APInt::getLowBitsSet(bits, 32));
    claim(CmpInst::ICMP_ULE, right, evolution_.getConstant(most_right));
    rough_ = true;
  }
  claim(CmpInst::ICMP_ULE, left, evolution_.getConstant(llvm::APInt::getMaxValue(bits).udiv(most_right)));
  return result;
}

LoopProver::Span LoopProver::add(Span left, Span right) {
  return {evolution_.getAddExpr(left.low, right.low), sum(left.extent, right.extent)};
}

LoopProver::Span LoopProver::scale(Span span, Expression factor) {
  if (!looks_negative(factor)) return {evolution_.getMulExpr(span.low, factor), product(span.extent, factor)};
  return {evolution_.getMulExpr(evolution_.getAddExpr(span.low, span.extent), factor),
          product(span.extent, evolution_.getNegativeSCEV(factor))};
}

LoopProver::Span LoopProver::between(Expression low, Expression high) {
  return {low, evolution_.getMinusSCEV(high, low)};
}

std::optional<LoopProver::Limits> LoopProver::limits(Expression value) {
  const auto all = span(value);
  if (!all) return std::nullopt;
  return Limits{all->low, sum(all->low, all->extent)};
}

// A fixed `factor` for which `value - factor * part` is simpler than `value`, or null.
const SCEV* LoopProver::factor_of(Expression value, Expression part) {
  if (value->getType() != part->getType()) return nullptr;
  Expression one = evolution_.getOne(value->getType());
  if (value == part) return one;
  if (const auto* terms = dyn_cast<llvm::SCEVAddExpr>(value)) {
    const auto has = [&](Expression term) {
      return isa<llvm::SCEVConstant>(term) || llvm::is_contained(terms->operands(), term);
    };
    return isa<llvm::SCEVAddExpr>(part) && llvm::all_of(part->operands(), has) ? one : nullptr;
  }
  const auto* whole = dyn_cast<llvm::SCEVAddRecExpr>(value);
  const auto* unit = dyn_cast<llvm::SCEVAddRecExpr>(part);
  if (whole == nullptr || unit == nullptr || whole->getLoop() != unit->getLoop() || !whole->isAffine() ||
      !unit->isAffine())
    return nullptr;
  Expression step = whole->getOperand(1);
  Expression factor = nullptr;
  Expression remainder = nullptr;
  llvm::SCEVDivision::divide(evolution_, step, unit->getOperand(1), &factor, &remainder);
  const bool divides =
      factor->getType() == step->getType() && evolution_.getMulExpr(factor, unit->getOperand(1)) == step;
  return divides && is_fixed(factor) ? factor : nullptr;
}

std::optional<LoopProver::Span> LoopProver::span(Expression value) {
  if (!value->getType()->isIntegerTy() || value->getType()->getIntegerBitWidth() > 64) return std::nullopt;
  if (is_fixed(value)) return Span{value, evolution_.getZero(value->getType())};
  if (++steps_ > most_steps) return std::nullopt;
  // A guard on the value itself says more than one on a part of it.
  for (const bool whole : {true, false}) {
    for (Fact& fact : facts_) {
      if (fact.in_use || whole != (fact.value == value)) continue;
      Expression factor = factor_of(value, fact.value);
      if (factor == nullptr) continue;
      Expression rest = evolution_.getMinusSCEV(value, evolution_.getMulExpr(factor, fact.value));
      const llvm::SaveAndRestore in_use(fact.in_use, true);
      counted_ = false;
      const auto part = guarded_span(fact, uniform_ && !subtracts(rest) && !subtracts(factor));
      const auto others = part ? span(rest) : std::nullopt;
      if (others) return add(scale(*part, factor), *others);
    }
  }
  return own_span(value);
}

// With `roughly`, an upper limit from a guard is enough.
std::optional<LoopProver::Span> LoopProver::guarded_span(Fact& fact, bool roughly) {
  llvm::Type* type = fact.value->getType();
  Expression low = fact.low != nullptr ? fact.low : evolution_.getZero(type);
  Expression high = fact.high;
  // A value that starts below zero wraps around, and then only the guard limits it.
  if (high == nullptr || (!roughly && !subtracts(fact.value))) {
    if (const auto own = own_span(fact.value)) {
      Limits all{own->low, sum(own->low, own->extent)};
      Expression one = evolution_.getOne(type);
      if (all.low == fact.excluded) all.low = evolution_.getAddExpr(all.low, one);
      if (all.high == fact.excluded) all.high = evolution_.getMinusSCEV(all.high, one);
      low = evolution_.getUMaxExpr(low, all.low);
      high = high == nullptr ? all.high : evolution_.getUMinExpr(high, all.high);
    }
  }
  if (high == nullptr) return std::nullopt;
  return between(evolution_.getUMinExpr(low, high), high);
}

std::optional<LoopProver::Span> LoopProver::own_span(Expression value) {
  if (const auto* recurrence = dyn_cast<llvm::SCEVAddRecExpr>(value)) return recurrence_span(recurrence);
  if (const auto* cast = dyn_cast<llvm::SCEVCastExpr>(value)) return cast_span(cast);
  if (const auto* factors = dyn_cast<llvm::SCEVMulExpr>(value)) return product_span(factors);
  if (const auto* extreme = dyn_cast<llvm::SCEVMinMaxExpr>(value)) return extreme_span(extreme);
  if (const auto* leaf = dyn_cast<llvm::SCEVUnknown>(value)) {
    auto* choice = dyn_cast<llvm::SelectInst>(leaf->getValue());
    return choice != nullptr ? choice_span(*choice) : thread_span(leaf);
  }
  if (const auto* quotient = dyn_cast<llvm::SCEVUDivExpr>(value)) {
    Expression divisor = quotient->getRHS();
    const auto all =
        isa<llvm::SCEVConstant>(divisor) && !divisor->isZero() ? limits(quotient->getLHS()) : std::nullopt;
    if (!all) return std::nullopt;
    return between(evolution_.getUDivExpr(all->low, divisor), evolution_.getUDivExpr(all->high, divisor));
  }
  if (!isa<llvm::SCEVAddExpr>(value)) return std::nullopt;
  Span total{evolution_.getZero(value->getType()), evolution_.getZero(value->getType())};
  for (Expression term : value->operands()) {
    const auto each = span(term);
    if (!each) return std::nullopt;
    total = add(total, *each);
  }
  return total;
}

std::optional<LoopProver::Span> LoopProver::recurrence_span(const llvm::SCEVAddRecExpr* value) {
  if (!value->isAffine() || !is_fixed(value->getOperand(1))) return std::nullopt;
  Expression last = last_turn(value->getLoop());
  if (last == nullptr) return span_by_latch(value);
  const auto start = span(value->getStart());
  if (!start) return std::nullopt;
  llvm::Type* type = value->getType();
  const unsigned bits = type->getIntegerBitWidth();
  if (const unsigned count_bits = last->getType()->getIntegerBitWidth(); count_bits > bits) {
    claim(CmpInst::ICMP_ULE, last, evolution_.getConstant(llvm::APInt::getLowBitsSet(count_bits, bits)));
    rough_ |= !evolution_.isKnownNonZero(value->getOperand(1));
  }
  const Span turns{evolution_.getZero(type), evolution_.getTruncateOrZeroExtend(last, type)};
  return add(*start, scale(turns, value->getOperand(1)));
}

// For `while i < end { i += stride }`, whose count would take a division.
std::optional<LoopProver::Span> LoopProver::span_by_latch(const llvm::SCEVAddRecExpr* value) {
  counted_ = false;
  const llvm::Loop* loop = value->getLoop();
  const llvm::BasicBlock* latch = loop->getLoopLatch();
  const auto* branch = latch != nullptr ? dyn_cast<llvm::BranchInst>(latch->getTerminator()) : nullptr;
  if (branch == nullptr || !branch->isConditional() || !loop->isLoopExiting(latch) ||
      llvm::any_of(llvm::successors(latch), fails))
    return std::nullopt;
  const auto goes_on =
      as_comparison({branch->getCondition(), branch->getSuccessor(0) == loop->getHeader()}, evolution_);
  if (!goes_on || goes_on->predicate != CmpInst::ICMP_ULT || !is_fixed(goes_on->right)) return std::nullopt;
  const auto* next = dyn_cast<llvm::SCEVAddRecExpr>(goes_on->left);
  if (next == nullptr || next->getLoop() != loop || !next->isAffine()) return std::nullopt;
  Expression stride = next->getOperand(1);
  if (!is_fixed(stride) || looks_negative(stride)) return std::nullopt;
  Expression start = evolution_.getMinusSCEV(next->getStart(), stride);
  Expression counter = evolution_.getAddRecExpr(start, stride, loop, SCEV::FlagAnyWrap);
  Expression factor = factor_of(value, counter);
  const auto first = factor != nullptr ? limits(start) : std::nullopt;
  if (!first) return std::nullopt;
  const auto rest = span(evolution_.getMinusSCEV(value->getStart(), evolution_.getMulExpr(factor, start)));
  if (!rest) return std::nullopt;
  Expression high = evolution_.getMinusSCEV(goes_on->right, evolution_.getOne(value->getType()));
  if (!is_fixed(start) ||
      !evolution_.isLoopEntryGuardedByCond(loop, CmpInst::ICMP_ULT, start, goes_on->right))
    high = evolution_.getUMaxExpr(high, first->high);
  sum(high, stride);  // So the counter only rises.
  return add(scale(between(first->low, high), factor), *rest);
}

std::optional<LoopProver::Span> LoopProver::cast_span(const llvm::SCEVCastExpr* value) {
  llvm::Type* type = value->getType();
  Expression operand = value->getOperand(0);
  if (isa<llvm::SCEVPtrToIntExpr>(value)) return std::nullopt;
  const unsigned bits = operand->getType()->getIntegerBitWidth();
  const auto widen = [&](Expression narrow) { return evolution_.getZeroExtendExpr(narrow, type); };
  // This is how a mask looks.
  if (isa<llvm::SCEVZeroExtendExpr>(value) && isa<llvm::SCEVTruncateExpr>(operand) && bits <= 16)
    return Span{evolution_.getZero(type), widen(evolution_.getMinusOne(operand->getType()))};
  const auto all = span(operand);
  if (!all) return std::nullopt;
  if (isa<llvm::SCEVTruncateExpr>(value)) {
    claim(CmpInst::ICMP_ULE, all->extent,
          evolution_.getConstant(llvm::APInt::getLowBitsSet(bits, type->getIntegerBitWidth())));
    return Span{evolution_.getTruncateExpr(all->low, type), evolution_.getTruncateExpr(all->extent, type)};
  }
  if (isa<llvm::SCEVZeroExtendExpr>(value)) {
    sum(all->low, all->extent);
    return Span{widen(all->low), widen(all->extent)};
  }
  sum(evolution_.getAddExpr(all->low, evolution_.getConstant(llvm::APInt::getSignMask(bits))), all->extent);
  return Span{evolution_.getSignExtendExpr(all->low, type), widen(all->extent)};
}

std::optional<LoopProver::Span> LoopProver::product_span(const llvm::SCEVMulExpr* value) {
  Expression factor = evolution_.getOne(value->getType());
  Expression varying = nullptr;
  for (Expression each : value->operands()) {
    if (is_fixed(each)) {
      factor = evolution_.getMulExpr(factor, each);
    } else if (std::exchange(varying, each) != nullptr) {
      return std::nullopt;
    }
  }
  const auto all = varying != nullptr ? span(varying) : std::nullopt;
  if (!all) return std::nullopt;
  return scale(*all, factor);
}

std::optional<LoopProver::Span> LoopProver::extreme_span(const llvm::SCEVMinMaxExpr* value) {
  if (!isa<llvm::SCEVUMinExpr>(value)) return std::nullopt;
  llvm::SmallVector<Expression> caps;
  llvm::copy_if(value->operands(), std::back_inserter(caps), [&](Expression each) { return is_fixed(each); });
  if (caps.empty()) return std::nullopt;
  return Span{evolution_.getZero(value->getType()), evolution_.getUMinExpr(caps)};
}

// All ones stands for "no index", as that of a thread in a launch of the wrong shape.
std::optional<LoopProver::Span> LoopProver::choice_span(llvm::SelectInst& choice) {
  Expression condition = evolution_.getSCEV(choice.getCondition());
  if (!is_fixed(condition) || !evolution_.getSCEV(choice.getFalseValue())->isAllOnesValue())
    return std::nullopt;
  counted_ = false;
  claim(CmpInst::ICMP_EQ, condition, evolution_.getOne(condition->getType()));
  return span(evolution_.getSCEV(choice.getTrueValue()));
}

std::optional<LoopProver::Span> LoopProver::thread_span(const llvm::SCEVUnknown* value) {
  namespace id = llvm::Intrinsic;
  const auto* call = dyn_cast<llvm::IntrinsicInst>(value->getValue());
  if (call == nullptr) return std::nullopt;
  for (const auto& [index, count] :
       {std::pair(id::nvvm_read_ptx_sreg_tid_x, id::nvvm_read_ptx_sreg_ntid_x),
        std::pair(id::nvvm_read_ptx_sreg_tid_y, id::nvvm_read_ptx_sreg_ntid_y),
        std::pair(id::nvvm_read_ptx_sreg_tid_z, id::nvvm_read_ptx_sreg_ntid_z)}) {
    if (call->getIntrinsicID() != index) continue;
    llvm::CallInst* threads = llvm::IRBuilder<>(ahead_).CreateIntrinsic(count, {});
    threads->addRangeRetAttr(llvm::ConstantRange(llvm::APInt(32, 1), llvm::APInt(32, 1025)));
    return between(evolution_.getZero(call->getType()),
                   evolution_.getMinusSCEV(evolution_.getSCEV(threads), evolution_.getOne(call->getType())));
  }
  return std::nullopt;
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
                [&](const Outcome& guard) { return is_fixed(guard.condition); });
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
    return expander.expandCodeFor(computable(value), value->getType(), ahead_);
  };
  llvm::Value* all = builder.getTrue();
  for (const Proof& proof : proofs) {
    llvm::Value* succeeds = builder.getTrue();
    for (const Comparison& each : proof.claims) {
      llvm::Value* left = expand(each.left);
      succeeds = builder.CreateAnd(builder.CreateICmp(each.predicate, left, expand(each.right)), succeeds);
    }
    for (const Outcome& guard : proof.guards) {
      llvm::Value* condition = frozen(guard.condition);
      succeeds = builder.CreateOr(guard.value ? builder.CreateNot(condition) : condition, succeeds);
    }
    all = builder.CreateAnd(succeeds, all);
  }
  return all;
}

}  // namespace oxide::llvm_emit
