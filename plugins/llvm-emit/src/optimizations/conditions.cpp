#include "optimizations/conditions.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

namespace oxide::llvm_emit {

// Indices that are compared with one length. The highest stands for those that cannot wrap on their way up to
// it.
class Conditions::Family {
 public:
  Family(Conditions& all, llvm::ArrayRef<Condition*> members, Ranges& ranges,
         const llvm::DominatorTree& dominators)
      : algebra_(all.algebra_),
        top_(all.conditions_.front().check),
        ranges_(ranges),
        dominators_(dominators) {
    for (Condition* condition : members) members_.push_back({condition, algebra_.of(condition->left)});
  }

  void simplify() {
    llvm::MapVector<const Member*, llvm::SmallVector<const Member*>> under;
    for (const Member& member : members_) under[extreme(member, /*highest=*/true)].push_back(&member);
    for (const auto& [highest, covered] : under) cover(*highest, covered);
  }

 private:
  struct Member {
    Condition* condition;
    Polynomial index;
  };

  llvm::ConstantRange range_at_top(llvm::Value* factor) {
    const auto [entry, is_new] = factor_ranges_.try_emplace(factor, 1, true);
    if (is_new) {
      entry->second = dominators_.dominates(factor, top_) ? ranges_.at(factor, top_)
                                                          : llvm::computeConstantRange(factor, false);
    }
    return entry->second;
  }

  // Two such steps from below 2^63 do not wrap.
  bool is_step_up(const Member& from, const Member& to) {
    const auto of_factor = [&](llvm::Value* factor) { return range_at_top(factor); };
    return algebra_.range(to.index - from.index, of_factor).getUnsignedMax().isIntN(62);
  }

  const Member* extreme(const Member& start, bool highest) {
    const auto is_beyond = [&](const Member& a, const Member& b) {
      return highest ? is_step_up(b, a) : is_step_up(a, b);
    };
    const Member* best = &start;
    for (const Member& member : members_) {
      if (is_beyond(member, *best) && is_beyond(member, start)) best = &member;
    }
    return best;
  }

  bool is_below_sign(llvm::Value* value, const Member& at) {
    return ranges_.at(value, at.condition->check).isAllNonNegative();
  }

  // Whether the index of `other` can be computed in the place of `first`, without new poison.
  bool can_stand_at(const Member& other, const Member& first) const {
    return llvm::all_of(algebra_.factors(other.index - first.index), [&](llvm::Value* factor) {
      return llvm::is_contained(algebra_.factors(first.index), factor) || llvm::isa<llvm::LoadInst>(factor) ||
             llvm::isGuaranteedNotToBePoison(factor);
    });
  }

  void cover(const Member& highest, llvm::ArrayRef<const Member*> members) {
    llvm::SmallVector<const Member*> covered;
    llvm::SmallSetVector<const Member*, 2> signs;
    for (const Member* member : members) {
      if (member != &highest && !is_below_sign(member->condition->left, *member)) {
        // A negative index is out of bounds only if the length is not as huge, as one of empty elements can
        // be.
        const Member* lowest = extreme(*member, /*highest=*/false);
        if (!is_below_sign(lowest->condition->right, *lowest)) continue;
        signs.insert(lowest);
      }
      covered.push_back(member);
    }
    if (covered.size() < 2) return;
    const Member& first = *covered.front();
    const auto can_move = [&](const Member* member) { return can_stand_at(*member, first); };
    if (!can_move(&highest) || !llvm::all_of(signs, can_move)) return;
    first.condition->raised = highest.index - first.index;
    for (const Member* lowest : signs) first.condition->not_negative.push_back(lowest->index - first.index);
    for (const Member* member : llvm::drop_begin(covered)) member->condition->dropped = true;
  }

  Algebra& algebra_;
  llvm::Instruction* top_;
  Ranges& ranges_;
  const llvm::DominatorTree& dominators_;
  std::vector<Member> members_;
  llvm::DenseMap<llvm::Value*, llvm::ConstantRange> factor_ranges_;
};

void Conditions::add(llvm::Value* value, bool wanted, llvm::Instruction* check) {
  using namespace llvm::PatternMatch;
  constexpr std::size_t max_steps = 256;
  llvm::SmallVector<std::pair<llvm::Value*, bool>> pending{{value, wanted}};
  for (std::size_t steps = 0; !pending.empty(); ++steps) {
    const auto [part, holds] = pending.pop_back_val();
    llvm::Value* left = nullptr;
    llvm::Value* right = nullptr;
    if (steps < max_steps && (holds ? match(part, m_LogicalAnd(m_Value(left), m_Value(right)))
                                    : match(part, m_LogicalOr(m_Value(left), m_Value(right))))) {
      pending.append({{right, holds}, {left, holds}});
    } else if (const auto* compare = llvm::dyn_cast<llvm::ICmpInst>(part)) {
      Condition condition{holds ? compare->getPredicate() : compare->getInversePredicate(),
                          compare->getOperand(0), compare->getOperand(1), check};
      const bool is_greater =
          llvm::ICmpInst::isGT(condition.predicate) || llvm::ICmpInst::isGE(condition.predicate);
      if (is_greater && !llvm::isa<llvm::Constant>(condition.right)) {
        condition.predicate = llvm::CmpInst::getSwappedPredicate(condition.predicate);
        std::swap(condition.left, condition.right);
      }
      conditions_.push_back(std::move(condition));
    } else {
      conditions_.push_back(
          {llvm::CmpInst::ICMP_EQ, part, llvm::ConstantInt::getBool(part->getType(), holds), check});
    }
  }
}

void Conditions::intersect_constant_bounds() {
  const auto allowed = [](const Condition& condition) {
    return llvm::ConstantRange::makeExactICmpRegion(
        condition.predicate, llvm::cast<llvm::ConstantInt>(condition.right)->getValue());
  };
  llvm::DenseMap<llvm::Value*, Condition*> firsts;
  for (Condition& condition : conditions_) {
    if (!llvm::isa<llvm::ConstantInt>(condition.right)) continue;
    const auto [entry, is_first] = firsts.try_emplace(condition.left, &condition);
    if (is_first) continue;
    Condition& first = *entry->second;
    const std::optional<llvm::ConstantRange> both = allowed(first).exactIntersectWith(allowed(condition));
    llvm::CmpInst::Predicate predicate{};
    llvm::APInt bound;
    if (!both || !both->getEquivalentICmp(predicate, bound)) continue;
    first.predicate = predicate;
    first.right = llvm::ConstantInt::get(first.right->getType(), bound);
    condition.dropped = true;
  }
}

bool Conditions::simplify(Ranges& ranges, const llvm::DominatorTree& dominators) {
  intersect_constant_bounds();
  llvm::MapVector<std::pair<llvm::Value*, unsigned>, llvm::SmallVector<Condition*>> families;
  for (Condition& condition : conditions_) {
    const bool is_bound =
        condition.predicate == llvm::CmpInst::ICMP_ULT || condition.predicate == llvm::CmpInst::ICMP_ULE;
    if (is_bound && !condition.dropped && condition.left->getType()->isIntegerTy(64))
      families[{condition.right, condition.predicate}].push_back(&condition);
  }
  for (const auto& [bound, members] : families) {
    if (members.size() > 1) Family(*this, members, ranges, dominators).simplify();
  }
  return llvm::any_of(conditions_, [](const Condition& condition) { return condition.dropped; });
}

llvm::Value* Conditions::emit(llvm::IRBuilder<>& builder) const {
  llvm::Value* all = nullptr;
  const auto require = [&](llvm::Value* next) {
    all = all != nullptr ? builder.CreateLogicalAnd(all, next) : next;
  };
  for (const Condition& condition : conditions_) {
    if (condition.dropped) continue;
    const auto plus = [&](const Polynomial& offset) {
      return offset.terms.empty() ? condition.left
                                  : builder.CreateAdd(condition.left, algebra_.expand(offset, builder));
    };
    for (const Polynomial& offset : condition.not_negative) require(builder.CreateIsNotNeg(plus(offset)));
    require(builder.CreateICmp(condition.predicate, plus(condition.raised), condition.right));
  }
  return all;
}

}  // namespace oxide::llvm_emit
