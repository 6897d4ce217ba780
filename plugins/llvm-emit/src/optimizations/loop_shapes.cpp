#include "optimizations/loop_shapes.hpp"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Local.h>

#include <oxide/backend/branches.hpp>

#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

// How far back from a counter's next value, and at how many of a loop's tests, to look.
constexpr unsigned deepest = 5;
constexpr unsigned most_tests = 8;

// Computes values again at the end of a turn, where it is known that no test has left the loop.
class EndOfTurn {
 public:
  EndOfTurn(const llvm::Loop& loop, llvm::BasicBlock& latch, const llvm::DominatorTree& dominators)
      : loop_(loop), latch_(latch) {
    for (const llvm::DomTreeNode* node = dominators.getNode(&latch);
         node != nullptr && loop.contains(node->getBlock()); node = node->getIDom()) {
      const auto* branch = llvm::dyn_cast<llvm::BranchInst>(node->getBlock()->getTerminator());
      if (branch != nullptr && branch->isConditional() && loop.isLoopExiting(node->getBlock()))
        passed_.emplace_back(branch->getCondition(), loop.contains(branch->getSuccessor(0)));
    }
    // An iterator's own test comes before those of the body.
    if (passed_.size() > most_tests) passed_.erase(passed_.begin() + 1, passed_.end() - (most_tests - 1));
  }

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
    for (const auto& [test, holds] : passed_) {
      if (const auto implied = llvm::isImpliedCondition(test, &condition, latch_.getDataLayout(), holds))
        return llvm::ConstantInt::getBool(condition.getContext(), *implied);
    }
    return nullptr;
  }

  llvm::Value* recomputed(llvm::Instruction& instruction, unsigned depth) {
    if (!llvm::isa<llvm::SelectInst, llvm::CastInst, llvm::BinaryOperator, llvm::GetElementPtrInst>(
            instruction) ||
        instruction.getType()->isFPOrFPVectorTy())
      return &instruction;
    llvm::SmallVector<llvm::Value*> operands;
    for (llvm::Value* operand : instruction.operand_values())
      operands.push_back(simplified(operand, depth + 1));
    if (llvm::equal(operands, instruction.operand_values())) return &instruction;
    if (llvm::Value* folded =
            llvm::simplifyInstructionWithOperands(&instruction, operands, latch_.getDataLayout()))
      return folded;
    llvm::Instruction* copy = instruction.clone();
    for (const auto [index, operand] : llvm::enumerate(operands)) copy->setOperand(index, operand);
    copy->insertBefore(latch_.getTerminator()->getIterator());
    return copy;
  }

  const llvm::Loop& loop_;
  llvm::BasicBlock& latch_;
  llvm::SmallVector<std::pair<const llvm::Value*, bool>> passed_;
  llvm::DenseMap<const llvm::Value*, llvm::Value*> known_;
};

// An iterator's `next` is simplified before it is inlined, and by then it steps by `i < n ? 1 : 0`.
bool step_unconditionally(const llvm::Loop& loop, const llvm::DominatorTree& dominators) {
  llvm::SmallVector<llvm::BasicBlock*> latches;
  loop.getLoopLatches(latches);
  llvm::SmallVector<llvm::WeakTrackingVH> replaced;
  for (llvm::BasicBlock* latch : latches) {
    EndOfTurn end(loop, *latch, dominators);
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
    for (const llvm::Loop* loop : loops()) {
      if (step_unconditionally(*loop, analyses.getResult<llvm::DominatorTreeAnalysis>(function)))
        preserved.intersect(llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>());
    }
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
