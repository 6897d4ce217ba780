#include "optimizations/loop_shapes.hpp"

#include <llvm/ADT/SetOperations.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <oxide/backend/branches.hpp>
#include <oxide/backend/module.hpp>

#include "optimizations/optimizations.hpp"
#include "optimizations/stepped_ranges.hpp"

namespace oxide::llvm_emit {
namespace {

// How far back from a counter's next value, and at how many of a loop's tests, to look.
constexpr unsigned deepest = 5;
constexpr unsigned most_tests = 8;

struct Fact {
  const llvm::Value* condition;
  bool holds;
};

// Computes a loop's values again before `place`, for a use that matters only if the facts hold.
class Assuming {
 public:
  Assuming(llvm::SmallVector<Fact> facts, const llvm::Loop& loop, llvm::Instruction& place)
      : facts_(std::move(facts)), loop_(loop), place_(place) {}

  llvm::Value* simplified(llvm::Value* value, unsigned depth = 0) {
    auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
    if (instruction == nullptr || !loop_.contains(instruction)) return value;
    if (const auto known = known_.find(value); known != known_.end()) return known->second;
    llvm::Value* result = outcome(*instruction);
    if (result == nullptr) result = depth < deepest ? recomputed(*instruction, depth) : value;
    known_[value] = result;
    return result;
  }

 private:
  llvm::Value* outcome(const llvm::Instruction& condition) const {
    if (!condition.getType()->isIntegerTy(1)) return nullptr;
    for (const auto& [test, holds] : facts_) {
      if (const auto implied = llvm::isImpliedCondition(test, &condition, place_.getDataLayout(), holds))
        return llvm::ConstantInt::getBool(condition.getContext(), *implied);
    }
    return nullptr;
  }

  llvm::Value* unsaturated(llvm::SaturatingInst& step) const {
    const auto leaves_some = [&](const Fact& fact) {
      return llvm::isImpliedCondition(fact.condition, llvm::ICmpInst::ICMP_UGE, step.getLHS(), step.getRHS(),
                                      place_.getDataLayout(), fact.holds) == true;
    };
    if (step.getIntrinsicID() != llvm::Intrinsic::usub_sat || llvm::none_of(facts_, leaves_some))
      return &step;
    return llvm::IRBuilder<>(&place_).CreateNUWSub(step.getLHS(), step.getRHS());
  }

  llvm::Value* recomputed(llvm::Instruction& instruction, unsigned depth) {
    if (auto* saturating = llvm::dyn_cast<llvm::SaturatingInst>(&instruction))
      return unsaturated(*saturating);
    if (!llvm::isa<llvm::SelectInst, llvm::CastInst, llvm::BinaryOperator, llvm::ICmpInst,
                   llvm::GetElementPtrInst>(instruction) ||
        instruction.getType()->isFPOrFPVectorTy() || instruction.isIntDivRem())
      return &instruction;
    llvm::SmallVector<llvm::Value*> operands;
    for (llvm::Value* operand : instruction.operand_values())
      operands.push_back(simplified(operand, depth + 1));
    if (llvm::equal(operands, instruction.operand_values())) return &instruction;
    if (llvm::Value* folded =
            llvm::simplifyInstructionWithOperands(&instruction, operands, place_.getDataLayout()))
      return folded;
    llvm::Instruction* copy = instruction.clone();
    for (const auto [index, operand] : llvm::enumerate(operands)) copy->setOperand(index, operand);
    copy->insertBefore(place_.getIterator());
    return copy;
  }

  llvm::SmallVector<Fact> facts_;
  const llvm::Loop& loop_;
  llvm::Instruction& place_;
  llvm::DenseMap<const llvm::Value*, llvm::Value*> known_;
};

llvm::SmallVector<Fact> tests_passed(const llvm::Loop& loop, const llvm::DomTreeNode* node) {
  llvm::SmallVector<Fact> facts;
  for (; node != nullptr && loop.contains(node->getBlock()); node = node->getIDom()) {
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(node->getBlock()->getTerminator());
    if (branch != nullptr && branch->isConditional() && loop.isLoopExiting(node->getBlock()))
      facts.push_back({branch->getCondition(), loop.contains(branch->getSuccessor(0))});
  }
  // An iterator's own test comes before those of the body, or in a rotated loop after them.
  if (facts.size() > most_tests) facts.erase(facts.begin() + 1, facts.end() - (most_tests - 1));
  return facts;
}

// An inclusive range goes on if `i < n && i + (i < n) <= n`.
bool simplify_second_test(const llvm::Loop& loop) {
  using namespace llvm::PatternMatch;
  const llvm::BranchInst* branch =
      loop.getLoopLatch() != nullptr ? llvm::dyn_cast<llvm::BranchInst>(loop.getLoopLatch()->getTerminator())
                                     : nullptr;
  if (branch == nullptr || branch->isUnconditional()) return false;
  auto* both = llvm::dyn_cast<llvm::SelectInst>(branch->getCondition());
  if (both == nullptr || !match(both, m_LogicalOp())) return false;
  const bool is_and = match(both, m_LogicalAnd());
  llvm::Use& second = both->getOperandUse(is_and ? 1 : 2);
  llvm::Value* old = second;
  second = Assuming({{both->getCondition(), is_and}}, loop, *both).simplified(old);
  return second != old;
}

// An iterator's `next` is simplified before it is inlined, and by then it steps by `i < n ? 1 : 0`.
bool step_unconditionally(const llvm::Loop& loop, const llvm::DominatorTree& dominators) {
  llvm::SmallVector<llvm::BasicBlock*> latches;
  loop.getLoopLatches(latches);
  llvm::SmallVector<llvm::WeakTrackingVH> replaced;
  for (llvm::BasicBlock* latch : latches) {
    Assuming end(tests_passed(loop, dominators.getNode(latch)), loop, *latch->getTerminator());
    for (llvm::PHINode& phi : loop.getHeader()->phis()) {
      llvm::Value* old = phi.getIncomingValueForBlock(latch);
      llvm::Value* next = end.simplified(old);
      if (next == old) continue;
      phi.setIncomingValueForBlock(latch, next);
      replaced.emplace_back(old);
    }
  }
  const bool changed = !replaced.empty();
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
  return changed;
}

// An `Option` of a reference is `None` if it is null. LLVM cannot tell that a variable's generic address is
// not.
bool fold_null_tests(llvm::Function& function) {
  bool changed = false;
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* test = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
    if (test == nullptr || !test->isEquality()) continue;
    const auto* null = llvm::dyn_cast<llvm::ConstantPointerNull>(test->getOperand(1));
    if (null == nullptr || null->getType()->getAddressSpace() != backend::space::generic) continue;
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(test->getOperand(0)->stripInBoundsOffsets());
    if (variable == nullptr || variable->hasExternalWeakLinkage()) continue;
    backend::replace(*test, llvm::ConstantInt::getBool(test->getType(), !test->isTrueWhenEqual()));
    changed = true;
  }
  return changed;
}

// After a `continue`, LLVM would take a loop for two nested ones, neither with a count.
bool merge_back_edges(llvm::Loop& loop, llvm::DominatorTree& dominators, llvm::LoopInfo& loops) {
  llvm::SmallVector<llvm::BasicBlock*> latches;
  loop.getLoopLatches(latches);
  const auto steps_alike = [&](const llvm::PHINode& phi) {
    const llvm::Value* next = phi.getIncomingValueForBlock(latches.front());
    return llvm::isa<llvm::BinaryOperator, llvm::GetElementPtrInst, llvm::SelectInst>(next) &&
           !loop.isLoopInvariant(next) && llvm::all_of(latches, [&](const llvm::BasicBlock* latch) {
             return phi.getIncomingValueForBlock(latch) == next;
           });
  };
  return latches.size() > 1 && llvm::any_of(loop.getHeader()->phis(), steps_alike) &&
         llvm::SplitBlockPredecessors(loop.getHeader(), latches, ".latch", &dominators, &loops) != nullptr;
}

// `for x in [a, b]` keeps its counter beside its array, in memory, until it is unrolled. LLVM carries that
// counter round the enclosing loop meanwhile, and would copy that loop's whole first turn to be rid of it.
void keep_outer_loop_whole(const llvm::Loop& loop) {
  llvm::Loop* outer = loop.getParentLoop();
  constexpr const char* peeled = "llvm.loop.peeled.count";
  constexpr unsigned most_that_llvm_peels = 7;
  if (outer == nullptr || !loop.isInnermost() || llvm::findOptionMDForLoop(outer, peeled) != nullptr) return;
  llvm::SmallPtrSet<const llvm::Value*, 4> with_counter;
  llvm::SmallPtrSet<const llvm::Value*, 4> indexed;
  for (const llvm::BasicBlock* block : loop.blocks()) {
    for (const llvm::Instruction& access : *block) {
      const llvm::Value* address = llvm::getLoadStorePointerOperand(&access);
      const llvm::Value* variable = address != nullptr ? llvm::getUnderlyingObject(address) : nullptr;
      if (!llvm::isa_and_present<llvm::AllocaInst>(variable)) continue;
      (address->stripInBoundsConstantOffsets() == variable ? with_counter : indexed).insert(variable);
    }
  }
  // A flag for the first turn is worth the copy.
  const auto is_flag = [](const llvm::PHINode& phi) {
    return phi.getType()->isIntegerTy(1) || phi.getType()->isIntegerTy(8);
  };
  if (llvm::set_intersects(with_counter, indexed) && llvm::none_of(outer->getHeader()->phis(), is_flag))
    llvm::addStringMetadataToLoop(outer, peeled, most_that_llvm_peels);
}

// As when `next` makes an `Option` in two branches, and the loop then asks which it is.
bool leaves_after_join(const llvm::Loop* loop) {
  return llvm::any_of(loop->blocks(), [&](const llvm::BasicBlock* block) {
    const auto is_flag = [](const llvm::PHINode& phi) {
      return llvm::any_of(phi.incoming_values(), llvm::IsaPred<llvm::ConstantInt, llvm::ConstantPointerNull>);
    };
    return block != loop->getHeader() && llvm::any_of(block->phis(), is_flag) && loop->isLoopExiting(block);
  });
}

struct ShapeLoops : llvm::PassInfoMixin<ShapeLoops> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    llvm::PreservedAnalyses preserved = llvm::PreservedAnalyses::all();
    if (function.size() == 1) return preserved;
    const auto loops = [&] { return analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder(); };
    if (llvm::any_of(loops(), leaves_after_join)) {
      preserved = backend::ThreadJumps::run(function, analyses);
      analyses.invalidate(function, preserved);
    }
    bool merged = false;
    for (llvm::Loop* loop : loops()) {
      merged |= merge_back_edges(*loop, analyses.getResult<llvm::DominatorTreeAnalysis>(function),
                                 analyses.getResult<llvm::LoopAnalysis>(function));
      keep_outer_loop_whole(*loop);
    }
    if (merged) analyses.invalidate(function, preserved = llvm::PreservedAnalyses::none());
    const auto note = [&](bool changed) {
      if (!changed) return;
      preserved.intersect(llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>());
      analyses.invalidate(function, llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>());
    };
    note(fold_null_tests(function));
    for (const llvm::Loop* loop : loops()) {
      note(simplify_second_test(*loop));
      note(step_unconditionally(*loop, analyses.getResult<llvm::DominatorTreeAnalysis>(function)));
    }
    note(compare_with_ends(function, analyses));
    return preserved;
  }
};

}  // namespace

void schedule_loop_shapes(llvm::PassBuilder& builder) {
  name_pass<ShapeLoops>(builder, "loop-shapes");
  // The first of these places comes after inlining, and before loops are rotated.
  builder.registerPeepholeEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(ShapeLoops()); });
}

}  // namespace oxide::llvm_emit
