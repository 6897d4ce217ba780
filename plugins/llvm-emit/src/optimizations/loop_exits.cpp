#include "optimizations/loop_exits.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace oxide::llvm_emit {
namespace {

using llvm::BasicBlock;
using llvm::dyn_cast;
using llvm::Loop;

constexpr unsigned most_parts = 64;
constexpr unsigned most_dominators = 48;

bool leads_to_trap(const BasicBlock* block) {
  for (unsigned hops = 0; block != nullptr && hops < 4; ++hops, block = block->getUniqueSuccessor()) {
    const llvm::Instruction& first = *block->getFirstNonPHIIt();
    if (const auto* call = dyn_cast<llvm::IntrinsicInst>(&first))
      return call->getIntrinsicID() == llvm::Intrinsic::trap;
    if (!first.isTerminator()) break;
  }
  return false;
}

// Whether all that the PTX does is to meet the other threads of a warp or a block, and trade values with
// them.
bool only_meets(llvm::StringRef text) {
  static constexpr llvm::StringLiteral harmless[] = {
      ".reg ",  "bar.red.", "bar.sync ", "bar.warp.sync ", "barrier.sync ", "match.",
      "redux.", "selp.",    "setp.",     "shfl.",          "vote."};
  return !text.empty() && llvm::all_of(llvm::split(text, ';'), [](llvm::StringRef statement) {
    statement = statement.ltrim("{} \t\n");
    return statement.empty() ||
           llvm::any_of(harmless, [&](llvm::StringRef name) { return statement.starts_with(name); });
  });
}

// Whether the instruction ends, and leaves nothing that outlives a trap. The device's memory does not.
bool is_lost_in_trap(const llvm::Instruction* instruction) {
  if (instruction->isVolatile()) return false;
  if (const auto scope = llvm::getAtomicSyncScopeID(instruction)) return *scope != llvm::SyncScope::System;
  const auto* call = dyn_cast<llvm::CallBase>(instruction);
  if (call == nullptr || !call->mayHaveSideEffects()) return true;
  return llvm::isa<llvm::MemIntrinsic>(call) || llvm::isAssumeLikeIntrinsic(call) ||
         only_meets(assembly_of(call));
}

// A thread that meets the others in the loop cannot fail after that until they have done all that precedes
// it, such as a print. A function's callers are unknown.
bool may_wait_for_effects(const Loop& loop) {
  const auto meets = [](const llvm::Instruction* each) { return only_meets(assembly_of(each)); };
  if (llvm::none_of(instructions_in(loop), meets)) return false;
  const BasicBlock* header = loop.getHeader();
  return header->getParent()->getCallingConv() != llvm::CallingConv::PTX_Kernel ||
         llvm::any_of(llvm::inverse_depth_first(header), [](const BasicBlock* block) {
           return !llvm::all_of(llvm::make_pointer_range(*block), is_lost_in_trap);
         });
}

}  // namespace

llvm::StringRef assembly_of(const llvm::Instruction* instruction) {
  const auto* call = dyn_cast<llvm::CallInst>(instruction);
  if (call == nullptr || !call->isInlineAsm()) return {};
  return llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString();
}

bool fails(const llvm::BasicBlock* block) {
  for (unsigned hops = 0; block != nullptr && hops < 4; ++hops, block = block->getUniqueSuccessor()) {
    if (llvm::isa<llvm::UnreachableInst>(block->getTerminator())) return true;
  }
  return false;
}

void split(Outcome outcome, llvm::SmallVectorImpl<Outcome>& parts) {
  using namespace llvm::PatternMatch;
  llvm::Value* first = nullptr;
  llvm::Value* second = nullptr;
  const bool has_room = parts.size() < most_parts;
  if (match(outcome.condition, m_Not(m_Value(first)))) {
    split({first, !outcome.value}, parts);
  } else if (has_room &&
             (outcome.value ? match(outcome.condition, m_LogicalAnd(m_Value(first), m_Value(second)))
                            : match(outcome.condition, m_LogicalOr(m_Value(first), m_Value(second))))) {
    split({first, outcome.value}, parts);
    split({second, outcome.value}, parts);
  } else {
    parts.push_back(outcome);
  }
}

llvm::SmallVector<Outcome> guards_of(const llvm::BasicBlock* block, const llvm::BasicBlock* top,
                                     const llvm::DominatorTree& dominators) {
  llvm::SmallVector<Outcome> guards;
  const llvm::DomTreeNode* node = dominators.getNode(block);
  for (unsigned hops = 0; hops < most_dominators && node->getBlock() != top && node->getIDom(); ++hops) {
    node = node->getIDom();
    const auto* branch = dyn_cast<llvm::BranchInst>(node->getBlock()->getTerminator());
    if (branch == nullptr || !branch->isConditional()) continue;
    for (const unsigned side : {0U, 1U}) {
      if (!fails(branch->getSuccessor(1 - side)) &&
          dominators.dominates(llvm::BasicBlockEdge(branch->getParent(), branch->getSuccessor(side)), block))
        split({branch->getCondition(), side == 0}, guards);
    }
  }
  return guards;
}

llvm::SmallVector<llvm::Instruction*, 0> instructions_in(const Loop& loop) {
  llvm::SmallVector<llvm::Instruction*, 0> all;
  for (BasicBlock* block : loop.blocks()) llvm::append_range(all, llvm::make_pointer_range(*block));
  return all;
}

llvm::SmallVector<Check> checks_in(const Loop& loop) {
  llvm::SmallVector<Check> checks;
  for (BasicBlock* block : loop.blocks()) {
    auto* branch = dyn_cast<llvm::BranchInst>(block->getTerminator());
    if (branch == nullptr || !branch->isConditional() || llvm::isa<llvm::Constant>(branch->getCondition()))
      continue;
    const bool passes_if = fails(branch->getSuccessor(1));
    if (passes_if == fails(branch->getSuccessor(0))) continue;
    llvm::SmallVector<Outcome> parts;
    split({branch->getCondition(), passes_if}, parts);
    for (const Outcome& part : parts) checks.push_back({branch, part});
  }
  return checks;
}

void remove_checks(llvm::ArrayRef<Check> checks) {
  llvm::MapVector<llvm::BranchInst*, llvm::SmallVector<Outcome>> by_branch;
  for (const Check& check : checks) by_branch[check.branch].push_back(check.passes);
  for (auto& [branch, proved] : by_branch) {
    if (fails(branch->getSuccessor(0))) {
      branch->setCondition(llvm::IRBuilder<>(branch).CreateNot(branch->getCondition()));
      branch->swapSuccessors();
    }
    llvm::SmallVector<Outcome> parts;
    split({branch->getCondition(), true}, parts);
    llvm::IRBuilder<> builder(branch);
    llvm::Value* rest = nullptr;
    for (const Outcome& part : parts) {
      if (llvm::is_contained(proved, part)) continue;
      llvm::Value* passes = part.value ? part.condition : builder.CreateNot(part.condition);
      rest = rest == nullptr ? passes : builder.CreateLogicalAnd(rest, passes);
    }
    branch->setCondition(rest != nullptr ? rest : builder.getTrue());
  }
}

bool must_finish_or_trap(Loop& loop, llvm::LoopInfo& loops, llvm::ScalarEvolution& evolution) {
  llvm::SmallVector<Loop::Edge> exits;
  loop.getExitEdges(exits);
  const auto is_counted = [&](const Loop* each) {
    return each->getLoopLatch() != nullptr &&
           !llvm::isa<llvm::SCEVCouldNotCompute>(evolution.getExitCount(each, each->getLoopLatch()));
  };
  const auto is_end = [&](const Loop::Edge& exit) {
    return leads_to_trap(exit.second) || (exit.first == loop.getLoopLatch() && !fails(exit.second));
  };
  if (!llvm::all_of(exits, is_end) || !llvm::all_of(loop.getLoopsInPreorder(), is_counted) ||
      !llvm::all_of(instructions_in(loop), is_lost_in_trap) || may_wait_for_effects(loop))
    return false;
  // A cycle with two entries is not among the inner loops.
  llvm::LoopBlocksRPO order(&loop);
  order.perform(&loops);
  return !llvm::containsIrreducibleCFG<const BasicBlock*>(order, loops);
}

void go_on_if(BasicBlock& block, llvm::Value* succeeds, BasicBlock* otherwise) {
  auto* branch = llvm::BranchInst::Create(block.getSingleSuccessor(), otherwise, succeeds);
  branch->setMetadata(llvm::LLVMContext::MD_prof,
                      llvm::MDBuilder(block.getContext()).createLikelyBranchWeights());
  llvm::ReplaceInstWithInst(block.getTerminator(), branch);
}

BasicBlock* trap_for(const Check& check) {
  BasicBlock* trap = BasicBlock::Create(check.branch->getContext(), "unproved", check.branch->getFunction());
  llvm::IRBuilder<> builder(trap);
  builder.SetCurrentDebugLocation(check.branch->getDebugLoc());
  builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
  builder.CreateUnreachable();
  return trap;
}

}  // namespace oxide::llvm_emit
