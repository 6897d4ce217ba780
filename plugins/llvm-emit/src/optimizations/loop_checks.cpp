#include "optimizations/loop_checks.hpp"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "optimizations/loop_proofs.hpp"
#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

using llvm::BasicBlock;
using llvm::dyn_cast;
using llvm::Loop;

// In instructions.
constexpr std::size_t largest_loop = 3000;
constexpr std::size_t copied_per_check = 120;
// Each change makes the analyses start again, so this keeps the time linear in a function's size.
constexpr unsigned most_changes = 96;

// Checks that one proof serves: `goal` with from 0 to `spread` added to its left side.
struct Group {
  llvm::SmallVector<Check, 2> checks;
  llvm::SmallVector<Comparison, 1> goals;
  llvm::SmallVector<Outcome> guards;
  bool in_every_turn = false;
  std::uint64_t spread = 0;
};

// Checks, and what shows that they pass.
struct Proved {
  llvm::SmallVector<Check> checks;
  llvm::SmallVector<Proof, 2> proofs;
  llvm::SmallVector<std::pair<Check, WideCounter>> counters;
};

bool is_convergent(const llvm::Instruction* instruction) {
  const auto* call = dyn_cast<llvm::CallBase>(instruction);
  return call != nullptr && call->isConvergent();
}

class Hoister {
 public:
  Hoister(llvm::Function& function, llvm::FunctionAnalysisManager& analyses)
      : function_(function),
        loops_(analyses.getResult<llvm::LoopAnalysis>(function)),
        dominators_(analyses.getResult<llvm::DominatorTreeAnalysis>(function)),
        evolution_(analyses.getResult<llvm::ScalarEvolutionAnalysis>(function)) {}

  /// Whether it looked into any loop, which may leave unused instructions.
  bool run() {
    bool touched = false;
    // Outer loops come first, and the checked copies are not in this list.
    for (Loop* loop : loops_.getLoopsInPreorder()) {
      if (changes_ >= most_changes) break;
      if (!is_candidate(*loop)) continue;
      touched = true;
      // The threads that meet at a barrier or a shuffle must all take the same copy. A test that is the same
      // for all of them is also the cheapest.
      const bool uniform = llvm::any_of(instructions_in(*loop), is_convergent);
      if (uniform) version(*loop, uniform);
      if (must_finish_or_trap(*loop, loops_, evolution_)) trap_ahead(*loop);
      if (!uniform) version(*loop, uniform);
    }
    return touched;
  }

 private:
  bool is_candidate(const Loop& loop) {
    if (loop.getLoopPreheader() == nullptr || loop.getLoopLatch() == nullptr) return false;
    // The loops of cold functions are marked to stay rolled.
    if (function_.getCallingConv() != llvm::CallingConv::PTX_Kernel &&
        llvm::hasUnrollTransformation(&loop) == llvm::TM_SuppressedByUser)
      return false;
    const auto instructions = instructions_in(loop);
    // ptxas overlaps `wgmma`s only in loops of certain forms.
    const auto is_product = [](const llvm::Instruction* each) { return assembly_of(each).contains("wgmma"); };
    return instructions.size() <= largest_loop && llvm::none_of(instructions, is_product) &&
           !checks_in(loop).empty();
  }

  std::optional<Group> group_of(const Check& check, const Loop& loop) {
    using namespace llvm::PatternMatch;
    const BasicBlock* block = check.branch->getParent();
    Group group{.checks = {check}, .guards = guards_of(block, loop.getHeader(), dominators_)};
    Outcome passes = check.passes;
    llvm::Value* first = nullptr;
    llvm::Value* second = nullptr;
    // A check that was merged with the branch around it.
    if (match(passes.condition, m_LogicalOp(m_Value(first), m_Value(second)))) {
      if (passes.value != match(passes.condition, m_LogicalOr())) return std::nullopt;
      split({first, !passes.value}, group.guards);
      passes.condition = second;
    }
    group.in_every_turn = group.guards.empty() && loops_.getLoopFor(block) == &loop &&
                          dominators_.dominates(block, loop.getLoopLatch());
    const auto goal = as_comparison(passes, evolution_);
    if (!goal) return std::nullopt;
    group.goals = {*goal};
    // Two checks against the same power of two are merged into one of `a | b`.
    const auto* bound = dyn_cast<llvm::SCEVConstant>(goal->right);
    const auto* index = dyn_cast<llvm::SCEVUnknown>(goal->left);
    if (bound != nullptr && index != nullptr && llvm::CmpInst::isUnsigned(goal->predicate) &&
        (bound->getAPInt() + (goal->predicate == llvm::CmpInst::ICMP_ULE ? 1 : 0)).isPowerOf2() &&
        match(index->getValue(), m_Or(m_Value(first), m_Value(second)))) {
      group.goals = {{goal->predicate, evolution_.getSCEV(first), bound},
                     {goal->predicate, evolution_.getSCEV(second), bound}};
    }
    return group;
  }

  // Adds a new check to a group whose indices differ from its own by small constants.
  bool join(Group& group, const Group& added) {
    Comparison& goal = group.goals.front();
    const Comparison& other = added.goals.front();
    if (group.goals.size() != 1 || added.goals.size() != 1 || goal.right != other.right ||
        goal.predicate != other.predicate || !llvm::CmpInst::isUnsigned(goal.predicate) ||
        group.guards != added.guards || group.in_every_turn != added.in_every_turn ||
        goal.left->getType()->getIntegerBitWidth() < 32)
      return false;
    const auto distance = evolution_.computeConstantDifference(other.left, goal.left);
    if (!distance || !distance->isSignedIntN(16)) return false;
    if (distance->isNegative()) {
      goal.left = other.left;
      group.spread += distance->abs().getZExtValue();
    } else {
      group.spread = std::max(group.spread, distance->getZExtValue());
    }
    group.checks.push_back(added.checks.front());
    return true;
  }

  llvm::SmallVector<Group, 0> groups_in(const Loop& loop) {
    llvm::SmallVector<Group, 0> groups;
    for (const Check& check : checks_in(loop)) {
      const auto added = group_of(check, loop);
      if (added && llvm::none_of(groups, [&](Group& group) { return join(group, *added); }))
        groups.push_back(*added);
    }
    return groups;
  }

  Proved prove(const Loop& loop, LoopProver& prover,
               llvm::function_ref<bool(const Group&, const Proof&)> accept) {
    Proved proved;
    for (const Group& group : groups_in(loop)) {
      llvm::SmallVector<Proof, 2> proofs;
      for (const Comparison& goal : group.goals) {
        const auto proof = prover.prove(goal, group.spread, group.guards);
        if (proof && accept(group, *proof)) proofs.push_back(*proof);
      }
      if (proofs.size() != group.goals.size()) continue;
      llvm::append_range(proved.checks, group.checks);
      if (const auto& wide = proofs.front().wide) proved.counters.emplace_back(group.checks.front(), *wide);
      llvm::copy_if(proofs, std::back_inserter(proved.proofs),
                    [](const Proof& proof) { return !proof.claims.empty(); });
    }
    return proved;
  }

  // Where a failed proof makes the trap certain, no checked copy is needed.
  void trap_ahead(Loop& loop) {
    LoopProver prover(loop, evolution_, dominators_, /*uniform=*/false);
    const Proved proved = prove(loop, prover, [](const Group& group, const Proof& proof) {
      return group.in_every_turn && proof.exact;
    });
    if (proved.checks.empty()) return;
    llvm::Value* succeeds = prover.emit(proved.proofs);
    BasicBlock* test = loop.getLoopPreheader();
    llvm::SplitBlock(test, test->getTerminator(), &dominators_, &loops_);
    go_on_if(*test, succeeds, trap_for(proved.checks.front()));
    rely_on(proved);
  }

  void version(Loop& loop, bool uniform) {
    const auto instructions = instructions_in(loop);
    LoopProver prover(loop, evolution_, dominators_, uniform);
    Proved proved = prove(loop, prover, [](const Group&, const Proof&) { return true; });
    const bool needs_copy = !proved.proofs.empty();
    if (needs_copy &&
        (instructions.size() > copied_per_check * proved.checks.size() || !loop.isSafeToClone())) {
      proved = prove(loop, prover, [](const Group&, const Proof& proof) { return proof.claims.empty(); });
    } else if (needs_copy) {
      keep_checked_copy(loop, prover.emit(proved.proofs));
    }
    if (!proved.checks.empty()) rely_on(proved);
  }

  void keep_checked_copy(Loop& loop, llvm::Value* succeeds) {
    llvm::formLCSSARecursively(loop, dominators_, &loops_, &evolution_);
    BasicBlock* test = loop.getLoopPreheader();
    BasicBlock* entry = llvm::SplitBlock(test, test->getTerminator(), &dominators_, &loops_);
    llvm::ValueToValueMapTy copies;
    llvm::SmallVector<BasicBlock*> blocks;
    const Loop* copy =
        llvm::cloneLoopWithPreheader(entry, test, &loop, copies, ".checked", &loops_, &dominators_, blocks);
    llvm::remapInstructionsInBlocks(blocks, copies);
    llvm::SmallVector<Loop::Edge> exits;
    loop.getExitEdges(exits);
    for (const auto& [from, to] : exits) {
      for (llvm::PHINode& phi : to->phis()) {
        llvm::Value* value = phi.getIncomingValueForBlock(from);
        llvm::Value* copied = copies.lookup(value);
        phi.addIncoming(copied != nullptr ? copied : value, llvm::cast<BasicBlock>(copies[from]));
      }
    }
    for (BasicBlock* block : blocks) block->moveAfter(&function_.back());
    for (const Loop* each : copy->getLoopsInPreorder())
      loops_.getLoopFor(each->getHeader())->setLoopAlreadyUnrolled();
    go_on_if(*test, succeeds, copy->getLoopPreheader());
  }

  void rely_on(const Proved& proved) {
    ++changes_;
    dominators_.recalculate(function_);
    // A narrow index that cannot wrap around becomes a wide counter, so that addresses step by a constant.
    llvm::SCEVExpander expander(evolution_, "wide");
    for (const auto& [check, wide] : proved.counters) {
      auto* compare = dyn_cast<llvm::ICmpInst>(check.passes.condition);
      if (compare == nullptr || !expander.isSafeToExpandAt(wide.counter, check.branch)) continue;
      for (llvm::Value* index : llvm::to_vector(compare->operand_values())) {
        if (!llvm::isa<llvm::Instruction>(index) || evolution_.getSCEV(index) != wide.index) continue;
        llvm::Value* counter = expander.expandCodeFor(wide.counter, index->getType(), check.branch);
        index->replaceUsesWithIf(counter, [&](const llvm::Use& use) {
          return llvm::isa<llvm::GetElementPtrInst>(use.getUser()) &&
                 dominators_.dominates(check.branch, use);
        });
      }
    }
    remove_checks(proved.checks);
    evolution_.forgetAllLoops();
  }

  llvm::Function& function_;
  llvm::LoopInfo& loops_;
  llvm::DominatorTree& dominators_;
  llvm::ScalarEvolution& evolution_;
  unsigned changes_ = 0;
};

struct HoistChecks : llvm::PassInfoMixin<HoistChecks> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    if (function.hasOptSize() || function.hasFnAttribute(llvm::Attribute::Cold) ||
        analyses.getResult<llvm::LoopAnalysis>(function).empty())
      return llvm::PreservedAnalyses::all();
    llvm::FunctionPassManager before;
    before.addPass(llvm::LoopSimplifyPass());
    llvm::PreservedAnalyses preserved = before.run(function, analyses);
    if (!Hoister(function, analyses).run()) return preserved;
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    llvm::FunctionPassManager after;
    after.addPass(llvm::SimplifyCFGPass());
    after.addPass(llvm::EarlyCSEPass());
    after.run(function, analyses);
    return llvm::PreservedAnalyses::none();
  }
};

}  // namespace

void schedule_loop_checks(llvm::PassBuilder& builder) {
  name_pass<HoistChecks>(builder, "loop-checks");
  builder.registerVectorizerStartEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(HoistChecks()); });
}

}  // namespace oxide::llvm_emit
