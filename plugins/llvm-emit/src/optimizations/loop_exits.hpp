// The branches by which a loop ends in a trap or a panic.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>

namespace oxide::llvm_emit {

/// An `i1`, and the value that it has.
struct Outcome {
  llvm::Value* condition;
  bool value;
  bool operator==(const Outcome&) const = default;
};

/// One of the outcomes that a branch needs in order not to fail.
struct Check {
  llvm::BranchInst* branch;
  Outcome passes;
};

/// Empty for all but inline PTX.
llvm::StringRef assembly_of(const llvm::Instruction* instruction);

/// Whether the block leads straight to a trap or a panic.
bool fails(const llvm::BasicBlock* block);

/// Splits an outcome at each `and`, and appends the parts in the order of their evaluation.
void split(Outcome outcome, llvm::SmallVectorImpl<Outcome>& parts);

/// The outcomes of the branches that lead from `top`, or with none from some way up, to the block. A check's
/// is left out.
llvm::SmallVector<Outcome> guards_of(const llvm::BasicBlock* block, const llvm::BasicBlock* top,
                                     const llvm::DominatorTree& dominators);

llvm::SmallVector<llvm::Instruction*, 0> instructions_in(const llvm::Loop& loop);

llvm::SmallVector<Check> checks_in(const llvm::Loop& loop);

/// Leaves their branches, with a constant condition if nothing else is tested.
void remove_checks(llvm::ArrayRef<Check> checks);

/// Whether the loop runs for exactly its count unless it traps, and a trap hides all that it did.
bool must_finish_or_trap(llvm::Loop& loop, llvm::LoopInfo& loops, llvm::ScalarEvolution& evolution);

/// Makes a block that has one successor go on to it only if `succeeds`, which is likely.
void go_on_if(llvm::BasicBlock& block, llvm::Value* succeeds, llvm::BasicBlock* otherwise);

/// A new block that traps in the place of `check`.
llvm::BasicBlock* trap_for(const Check& check);

}  // namespace oxide::llvm_emit
