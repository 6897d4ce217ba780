#include "optimizations/fixed_values.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

namespace oxide::llvm_emit {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using llvm::SCEV;

// These keep the work for one check constant.
constexpr unsigned most_dominators = 48;
constexpr unsigned most_depth = 12;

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
  // A new leaf may be defined inside the counter's loop, where a start or a step cannot be.
  const SCEV* visitAddRecExpr(const llvm::SCEVAddRecExpr* value) {
    const SCEV* start = visit(value->getStart());
    const SCEV* step = visit(value->getOperand(1));
    if (start == value->getStart() && step == value->getOperand(1)) return value;
    const SCEV* turn = SE.getAddRecExpr(SE.getZero(step->getType()), SE.getOne(step->getType()),
                                        value->getLoop(), SCEV::FlagAnyWrap);
    return SE.getAddExpr(start, SE.getMulExpr(step, turn));
  }
  Rule rule;
};

}  // namespace

FixedValues::FixedValues(llvm::Instruction* ahead, llvm::ArrayRef<Outcome> outcomes,
                         llvm::ScalarEvolution& evolution, llvm::DominatorTree& dominators, bool uniform)
    : ahead_(ahead), evolution_(evolution), dominators_(dominators), uniform_(uniform) {
  for (const Outcome& outcome : outcomes) add_defined(outcome.condition, defined_);
}

bool FixedValues::is_uniform(const llvm::Value* value, unsigned depth) {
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

bool FixedValues::contains(llvm::Value* value) {
  return dominators_.dominates(value, ahead_) && (!uniform_ || is_uniform(value));
}

bool FixedValues::contains(Expression value) {
  return !isa<llvm::SCEVCouldNotCompute>(value) && !llvm::SCEVExprContains(value, [&](Expression part) {
    if (const auto* leaf = dyn_cast<llvm::SCEVUnknown>(part)) return !contains(leaf->getValue());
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
llvm::Instruction* FixedValues::division_ahead(const llvm::SCEVUDivExpr* quotient) {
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
llvm::Value* FixedValues::frozen(llvm::Value* value) {
  if (defined_.contains(value) ||
      llvm::isGuaranteedNotToBeUndefOrPoison(value, nullptr, ahead_, &dominators_))
    return value;
  llvm::Value*& copy = frozen_[value];
  if (copy == nullptr) copy = llvm::IRBuilder<>(ahead_).CreateFreeze(value);
  return copy;
}

const SCEV* FixedValues::computable(Expression value) {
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

}  // namespace oxide::llvm_emit
