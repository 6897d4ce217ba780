// A trap loses the device's memory. So one that is certain may come earlier, past whatever only touches that
// memory.
#include "optimizations/merge_checks.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <oxide/backend/module.hpp>

#include "optimizations/conditions.hpp"
#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

using backend::only_traps;

constexpr std::size_t max_conditions = 64;  // They are compared in pairs.
constexpr std::size_t max_moved_per_check = 48;
constexpr unsigned max_unrolled_turns = 16;

struct Check {
  llvm::BranchInst* branch;
  bool passes_if;

  static std::optional<Check> ending(llvm::BasicBlock& block) {
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (branch == nullptr || !branch->isConditional()) return std::nullopt;
    const bool passes_if = only_traps(branch->getSuccessor(1));
    if (passes_if == only_traps(branch->getSuccessor(0))) return std::nullopt;
    return Check{branch, passes_if};
  }

  llvm::BasicBlock* passed() const { return branch->getSuccessor(passes_if ? 0 : 1); }
};

// Barriers and atomics count as seen: they may wait until another thread has printed.
bool goes_unseen(const llvm::Instruction& instruction) {
  if (instruction.isVolatile() || instruction.isAtomic()) return false;
  if (llvm::isa<llvm::StoreInst, llvm::MemIntrinsic, llvm::LifetimeIntrinsic, llvm::AssumeInst,
                llvm::NoAliasScopeDeclInst>(instruction))
    return true;
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return !instruction.mayHaveSideEffects() && (call == nullptr || !call->isConvergent());
}

bool is_block_barrier(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const auto* assembly =
      call != nullptr ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
  return assembly != nullptr && assembly->getAsmString() == "bar.sync 0;";
}

// Whether no thread of the launch does anything that would be seen after a trap.
bool is_silent_kernel(const llvm::Function& function) {
  return backend::is_kernel(function) && llvm::all_of(function, [](const llvm::BasicBlock& block) {
           return only_traps(&block) || llvm::all_of(block, [](const llvm::Instruction& instruction) {
                    return goes_unseen(instruction) || is_block_barrier(instruction);
                  });
         });
}

// Checks that follow one another with no other way in or out.
class Run {
 public:
  Run(const Check& first, bool passes_barriers) {
    const auto may_pass = [&](const llvm::Instruction& instruction) {
      return goes_unseen(instruction) || (passes_barriers && is_block_barrier(instruction));
    };
    accept(first);
    for (llvm::BasicBlock* block = first.passed(); conditions_.size() < max_conditions;) {
      if (block->getSinglePredecessor() == nullptr || !llvm::all_of(*block, may_pass)) break;
      blocks_.insert(block);
      if (llvm::BasicBlock* next = block->getSingleSuccessor()) {
        block = next;
        continue;
      }
      const std::optional<Check> check = Check::ending(*block);
      if (!check || !plan_to_move(check->branch->getCondition())) break;
      accept(*check);
      block = check->passed();
    }
  }

  llvm::ArrayRef<Check> checks() const { return checks_; }

  /// Whether merging would change anything.
  bool plan(Ranges& ranges, const llvm::DominatorTree& dominators) {
    return conditions_.simplify(ranges, dominators) || checks_.size() > 1;
  }

  void merge(llvm::SmallVectorImpl<llvm::WeakTrackingVH>& unused) const {
    llvm::BranchInst* top = checks_.front().branch;
    for (llvm::Instruction* instruction : moved_) {
      instruction->moveBefore(top->getIterator());
      instruction->dropUBImplyingAttrsAndMetadata();
    }
    for (const Check& check : checks_) unused.emplace_back(check.branch->getCondition());
    llvm::IRBuilder<> builder(top);
    top->setCondition(conditions_.emit(builder));
    if (!checks_.front().passes_if) top->swapSuccessors();
    for (const Check& check : llvm::drop_begin(checks_))
      llvm::ReplaceInstWithInst(check.branch, llvm::BranchInst::Create(check.passed()));
  }

 private:
  void accept(const Check& check) {
    checks_.push_back(check);
    conditions_.add(check.branch->getCondition(), check.passes_if, check.branch);
  }

  bool plan_to_move(llvm::Value* condition) {
    const std::size_t before = moved_.size();
    std::size_t budget = max_moved_per_check;
    if (add_moved(condition, budget)) return true;
    while (moved_.size() > before) moved_.pop_back();
    return false;
  }

  bool add_moved(llvm::Value* value, std::size_t& budget) {
    auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
    if (instruction == nullptr || !blocks_.contains(instruction->getParent()) || moved_.contains(instruction))
      return true;
    if (budget-- == 0 || instruction->mayReadFromMemory() || !llvm::isSafeToSpeculativelyExecute(instruction))
      return false;
    if (!llvm::all_of(instruction->operands(),
                      [&](llvm::Value* operand) { return add_moved(operand, budget); }))
      return false;
    moved_.insert(instruction);
    return true;
  }

  llvm::SmallVector<Check> checks_;
  llvm::SmallPtrSet<llvm::BasicBlock*, 8> blocks_;  // Those after the first check.
  llvm::SetVector<llvm::Instruction*> moved_;       // Operands come first.
  Conditions conditions_;
};

struct MergeChecks : llvm::PassInfoMixin<MergeChecks> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    Ranges ranges(function, analyses);
    const bool is_silent = is_silent_kernel(function);
    std::vector<Run> runs;
    llvm::SmallPtrSet<llvm::BranchInst*, 16> taken;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
      const std::optional<Check> first = Check::ending(*block);
      if (!first || taken.contains(first->branch)) continue;
      Run found(*first, is_silent);
      for (const Check& check : found.checks()) taken.insert(check.branch);
      if (found.plan(ranges, analyses.getResult<llvm::DominatorTreeAnalysis>(function)))
        runs.push_back(std::move(found));
    }
    if (runs.empty()) return llvm::PreservedAnalyses::all();

    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    llvm::SmallVector<llvm::WeakTrackingVH> unused;
    for (const Run& each : runs) each.merge(unused);
    llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
    llvm::EliminateUnreachableBlocks(function);
    for (llvm::BasicBlock* block : llvm::to_vector(llvm::ReversePostOrderTraversal(&function)))
      llvm::MergeBlockIntoPredecessor(block);
    return llvm::PreservedAnalyses::none();
  }
};

}  // namespace

void schedule_merge_checks(llvm::PassBuilder& builder) {
  name_pass<MergeChecks>(builder, "merge-checks");
  // O3 unrolls the last short loops only after `loop_checks`, which would give each a test and a copy.
  builder.registerOptimizerEarlyEPCallback(
      [](llvm::ModulePassManager& early, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase) {
        llvm::LoopUnrollOptions only_fully(/*OptLevel=*/3);
        only_fully.setPartial(false).setRuntime(false).setPeeling(false).setUpperBound(false);
        only_fully.setFullUnrollMaxCount(max_unrolled_turns);
        early.addPass(llvm::createModuleToFunctionPassAdaptor(llvm::LoopUnrollPass(only_fully)));
      });
  // After all unrolling.
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& last, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase phase) {
        if (phase == llvm::ThinOrFullLTOPhase::None)
          last.addPass(llvm::createModuleToFunctionPassAdaptor(MergeChecks()));
      });
}

}  // namespace oxide::llvm_emit
