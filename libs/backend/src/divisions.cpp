// ptxas makes each exact f32 division, reciprocal and square root of a short sequence that is right for
// ordinary operands, a test, and a call for the other operands. Half of the instructions are then control
// flow, and nothing overlaps. Here a group of them runs the same short sequences, and is tested once. If that
// fails, the group is computed again by the original operations.
//
// A sequence that goes wrong gives NaN, or a result below a bound, but for a division of a tiny numerator.
#include "divisions.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <cmath>

#include "magnitudes.hpp"

#include "oxide/backend/module.hpp"

namespace oxide::backend {
namespace {

namespace intrinsic = llvm::Intrinsic;
namespace pattern = llvm::PatternMatch;
using Builder = llvm::IRBuilder<>;
using llvm::Instruction;
using llvm::Value;

// A group's operands stay in registers until its test, and what lies between its members is written twice.
constexpr std::size_t most_members = 8;
constexpr unsigned longest_gap = 64;
constexpr unsigned most_repeated = 128;
constexpr unsigned libdevice_call_size = 32;

// Below these, a sequence's remainder or result may be subnormal, and so inexact.
constexpr double least_root = 0x1p-49;
constexpr double least_numerator = 0x1p-78;
constexpr double least_quotient = 0x1p-124;
constexpr double greatest_root = 0x1p64;

bool is_root(const Value* value) {
  return pattern::match(value, pattern::m_Sqrt(pattern::m_Value()));
}

bool is_reciprocal(const Value* value) {
  return pattern::match(value, pattern::m_FDiv(pattern::m_FPOne(), pattern::m_Value()));
}

bool is_exact_and_slow(const Instruction& instruction, const Settings& settings) {
  if (!instruction.getType()->isFloatTy()) return false;
  const bool divides = instruction.getOpcode() == Instruction::FDiv;
  if (divides ? settings.fast_div : !is_root(&instruction) || settings.fast_sqrt) return false;
  return !instruction.hasApproxFunc() && !instruction.hasAllowReciprocal();
}

// The size of an instruction that may run on a wrong operand and then again, or else nothing.
std::optional<unsigned> repeatable_size(const Instruction& instruction) {
  if (instruction.hasPoisonGeneratingAnnotations()) return std::nullopt;
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (call != nullptr && call->getCalledOperand()->getName().starts_with("__nv_")) {
    if (call->doesNotAccessMemory() && call->willReturn() && !call->isConvergent())
      return libdevice_call_size;
    return std::nullopt;
  }
  if (llvm::isa<llvm::LoadInst>(instruction) || !llvm::isSafeToSpeculativelyExecute(&instruction) ||
      llvm::canCreatePoison(llvm::cast<llvm::Operator>(&instruction)))
    return std::nullopt;
  return 1;
}

bool passes_nan_on(const Instruction& instruction) {
  return is_root(&instruction) || pattern::match(&instruction, pattern::m_Intrinsic<intrinsic::fma>()) ||
         pattern::match(&instruction, pattern::m_Intrinsic<intrinsic::fabs>()) ||
         llvm::is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul, Instruction::FDiv},
                            instruction.getOpcode());
}

// What shows that a member's sequence was right, given that all before it were.
struct Proof {
  double least_result = 0;  ///< 0 if the result cannot be too small.
  bool may_give_nan = true;
  bool tests_numerator = false;
};

Proof proof_for(const Instruction& member, Magnitudes& magnitudes) {
  const Magnitude first = magnitudes.of(member.getOperand(0));
  if (is_root(&member)) {
    const double least = std::sqrt(first.least) * 0.99;
    magnitudes.assume(&member, {std::max(least, least_root), greatest_root, false});
    return {.least_result = least < least_root ? least_root : 0,
            .may_give_nan = first.may_be_negative || std::isinf(first.most)};
  }
  const Magnitude divisor = magnitudes.of(member.getOperand(1));
  if (is_reciprocal(&member)) {
    return {.least_result = divisor.most > 1 / least_quotient ? least_quotient : 0,
            .may_give_nan = divisor.least < least_quotient};
  }
  if (first.least >= least_numerator) return {.least_result = least_quotient};
  // With a divisor that is not small, a tiny numerator shows in the quotient.
  if (divisor.least >= 0x1p-20)
    return {.least_result = std::max(least_quotient, 4 * least_numerator / divisor.least)};
  return {.least_result = least_quotient, .tests_numerator = true};
}

// As ptxas writes it.
Value* short_sequence(Builder& b, const Instruction& member) {
  const auto number = [&](double value) { return llvm::ConstantFP::get(b.getFloatTy(), value); };
  // `from - x * y`, rounded once.
  const auto remainder = [&](Value* from, Value* x, Value* y) {
    return b.CreateFMA(b.CreateFNeg(x), y, from);
  };
  Value* first = member.getOperand(0);
  if (is_root(&member)) {
    Value* inverse = b.CreateIntrinsic(intrinsic::nvvm_rsqrt_approx_ftz_f, {first});
    // Flushing gives NaN for a subnormal of either sign.
    Value* root = b.CreateIntrinsic(intrinsic::nvvm_mul_rn_ftz_f, {first, inverse});
    Value* half = b.CreateFMul(inverse, number(0.5));
    return b.CreateFMA(remainder(first, root, root), half, root);
  }
  Value* divisor = member.getOperand(1);
  Value* estimate = b.CreateIntrinsic(intrinsic::nvvm_rcp_approx_ftz_f, {divisor});
  Value* inverse = b.CreateFMA(estimate, remainder(number(1), divisor, estimate), estimate);
  if (is_reciprocal(&member)) return inverse;
  Value* quotient = b.CreateFMul(first, inverse);
  return b.CreateFMA(inverse, remainder(first, divisor, quotient), quotient);
}

// Divisions and roots in one block, with all that is computed from them up to the last.
class Group {
 public:
  // False if the group must end before this instruction.
  bool take(Instruction& instruction, bool is_member) {
    if (is_member) {
      if (members_.size() == most_members) return false;
      members_.insert(&instruction);
      steps_.insert(&instruction);
      gap_ = 0;
      return true;
    }
    if (members_.empty()) return true;
    if (++gap_ > longest_gap) return false;
    if (llvm::none_of(instruction.operand_values(), [&](Value* operand) { return steps_.contains(operand); }))
      return true;
    const std::optional<unsigned> size = repeatable_size(instruction);
    if (!size || repeated_ + *size > most_repeated) return false;
    repeated_ += *size;
    steps_.insert(&instruction);
    return true;
  }

  // One alone would gain nothing.
  bool is_worthwhile() const { return members_.size() > 1; }

  void rewrite() {
    llvm::BasicBlock* after = members_.back()->getParent();
    llvm::BasicBlock* quick = after->splitBasicBlockBefore(members_.back()->getNextNode());
    postpone_what_no_member_needs(*after);
    auto* slow = llvm::BasicBlock::Create(after->getContext(), "", after->getParent(), after);
    repeat_in(*slow, *quick, *after);

    Instruction* jump = quick->getTerminator();
    Builder builder(jump);
    Value* all_right = write_sequences(builder);
    builder.SetInsertPoint(jump);
    // An operand may be poison if the result is never used.
    builder.CreateCondBr(builder.CreateFreeze(all_right), after, slow,
                         llvm::MDBuilder(after->getContext()).createLikelyBranchWeights());
    jump->eraseFromParent();
  }

 private:
  static Instruction* as_step(Value* value) { return llvm::cast<Instruction>(value); }

  void postpone_what_no_member_needs(llvm::BasicBlock& after) {
    llvm::SmallPtrSet<const Value*, 32> needed(llvm::from_range, members_);
    for (Instruction* step : llvm::map_range(llvm::reverse(steps_), as_step)) {
      if (needed.contains(step)) {
        needed.insert_range(step->operand_values());
      } else if (step->getParent() != &after) {
        step->moveBefore(after.begin());
      }
    }
    steps_.remove_if([&](const Value* step) { return !needed.contains(step); });
  }

  void repeat_in(llvm::BasicBlock& slow, llvm::BasicBlock& quick, llvm::BasicBlock& after) {
    llvm::ValueToValueMapTy copies;
    for (Instruction* step : llvm::map_range(steps_, as_step)) {
      Instruction* copy = step->clone();
      copy->insertInto(&slow, slow.end());
      llvm::RemapInstruction(copy, copies, llvm::RF_IgnoreMissingLocals | llvm::RF_NoModuleLevelChanges);
      copies[step] = copy;
      const auto is_outside = [&](const llvm::Use& use) { return !steps_.contains(use.getUser()); };
      if (llvm::none_of(step->uses(), is_outside)) continue;
      auto* either = llvm::PHINode::Create(step->getType(), 2, "", after.begin());
      step->replaceUsesWithIf(either, is_outside);
      either->addIncoming(step, &quick);
      either->addIncoming(copy, &slow);
    }
    llvm::BranchInst::Create(&after, &slow);
  }

  llvm::DenseMap<const Value*, Proof> proofs() const {
    llvm::DenseMap<const Value*, Proof> all;
    Magnitudes magnitudes;
    for (const Instruction* member : members_) all[member] = proof_for(*member, magnitudes);
    // A NaN that reaches a later test needs none of its own.
    llvm::SmallPtrSet<const Value*, 32> tested;
    for (const Instruction* step : llvm::map_range(llvm::reverse(steps_), as_step)) {
      if (const auto proof = all.find(step); proof != all.end()) {
        if (tested.contains(step)) proof->second.may_give_nan = false;
        if (proof->second.may_give_nan || proof->second.least_result > 0) tested.insert(step);
      }
      if (tested.contains(step) && passes_nan_on(*step)) tested.insert_range(step->operand_values());
    }
    return all;
  }

  // Returns whether they were all right.
  Value* write_sequences(Builder& b) const {
    const llvm::DenseMap<const Value*, Proof> all = proofs();
    Value* all_right = b.getTrue();
    const auto require = [&](Value* value, double least) {
      Value* size = b.CreateUnaryIntrinsic(intrinsic::fabs, value);
      all_right = b.CreateAnd(b.CreateFCmpOGE(size, llvm::ConstantFP::get(b.getFloatTy(), least)), all_right);
    };
    for (Instruction* member : members_) {
      const Proof proof = all.lookup(member);
      b.SetInsertPoint(member);
      Value* result = short_sequence(b, *member);
      if (proof.tests_numerator) require(member->getOperand(0), least_numerator);
      if (proof.may_give_nan || proof.least_result > 0) require(result, proof.least_result);
      replace(*member, result);
    }
    return all_right;
  }

  llvm::SmallSetVector<Instruction*, most_members> members_;
  llvm::SetVector<Value*> steps_;  ///< Members too, in the block's order.
  unsigned gap_ = 0;
  unsigned repeated_ = 0;
};

std::vector<Group> groups_in(llvm::Function& function, const Settings& settings) {
  std::vector<Group> groups;
  for (llvm::BasicBlock& block : function) {
    Group group;
    const auto close = [&] {
      if (group.is_worthwhile()) groups.push_back(std::move(group));
      group = Group();
    };
    for (Instruction& instruction : block) {
      const bool is_member = is_exact_and_slow(instruction, settings);
      if (group.take(instruction, is_member)) continue;
      close();
      group.take(instruction, is_member);
    }
    close();
  }
  return groups;
}

}  // namespace

void group_divisions(llvm::Module& module, const Settings& settings) {
  for (llvm::Function& function : module) {
    if (function.hasOptSize() || function.hasFnAttribute(llvm::Attribute::Cold)) continue;
    for (Group& group : groups_in(function, settings)) group.rewrite();
  }
}

}  // namespace oxide::backend
