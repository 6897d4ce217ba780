// The part of LoopProver that finds the least and greatest values of an expression.
#include <llvm/Analysis/ScalarEvolutionDivision.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/SaveAndRestore.h>

#include "optimizations/loop_proofs.hpp"

namespace oxide::llvm_emit {
namespace {

using llvm::CmpInst;
using llvm::dyn_cast;
using llvm::isa;
using llvm::SCEV;

// This keeps the work for one check constant.
constexpr unsigned most_steps = 64;

bool subtracts(const SCEV* value) {
  return llvm::SCEVExprContains(value, looks_negative);
}

}  // namespace

bool looks_negative(const SCEV* value) {
  if (const auto* constant = dyn_cast<llvm::SCEVConstant>(value)) return constant->getAPInt().isNegative();
  return value->isNonConstantNegative();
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
    count = fixed_.computable(count);
    last = last == nullptr ? count : evolution_.getUMinFromMismatchedTypes(last, count);
  }
  return last_turns_[loop] = last;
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

}  // namespace oxide::llvm_emit
