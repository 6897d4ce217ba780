// A thread has seven predicate registers. A loop that adds under more conditions than that, each the same in
// every turn, spends two to four instructions on each addition. Kept as 0 or 1, a condition needs one.
#include "optimizations/masked_sums.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include <oxide/backend/opaque.hpp>

#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

namespace pattern = llvm::PatternMatch;
using llvm::Value;

// Fewer fit in the predicate registers, and each takes an ordinary one.
constexpr std::size_t fewest_conditions = 5;
constexpr std::size_t most_conditions = 16;

// A condition, and the value of it that lets the term count.
using Condition = llvm::PointerIntPair<Value*, 1, bool>;
using Terms = llvm::MapVector<Condition, llvm::SmallVector<llvm::SelectInst*>>;

Terms conditional_terms(const llvm::Loop& loop) {
  Terms terms;
  for (llvm::BasicBlock* block : loop.blocks()) {
    for (llvm::Instruction& instruction : *block) {
      auto* term = llvm::dyn_cast<llvm::SelectInst>(&instruction);
      if (term == nullptr || !term->getType()->isIntegerTy(32) || !term->hasOneUse() ||
          term->user_back()->getOpcode() != llvm::Instruction::Add ||
          !loop.isLoopInvariant(term->getCondition()))
        continue;
      const bool counts_if_true = pattern::match(term->getFalseValue(), pattern::m_Zero());
      if (counts_if_true || pattern::match(term->getTrueValue(), pattern::m_Zero()))
        terms[{term->getCondition(), counts_if_true}].push_back(term);
    }
  }
  return terms;
}

// As inline PTX, or a backend would turn the product back into a choice, or let poison through a 0.
void multiply(const Terms& terms, llvm::BasicBlock& ahead) {
  for (const auto& [condition, choices] : terms) {
    llvm::IRBuilder<> b(ahead.getTerminator());
    Value* counts = condition.getInt() ? condition.getPointer() : b.CreateNot(condition.getPointer());
    Value* factor = backend::compute_word(b, "mov.b32 $0, $1;", {b.CreateZExt(counts, b.getInt32Ty())});
    for (llvm::SelectInst* choice : choices) {
      Value* term = condition.getInt() ? choice->getTrueValue() : choice->getFalseValue();
      b.SetInsertPoint(choice);
      choice->replaceAllUsesWith(backend::compute_word(b, "mul.lo.u32 $0, $1, $2;", {term, factor}));
      choice->eraseFromParent();
    }
  }
}

struct MaskedSums : llvm::PassInfoMixin<MaskedSums> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    bool changed = false;
    for (const llvm::Loop* loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder()) {
      llvm::BasicBlock* ahead = loop->getLoopPredecessor();
      if (ahead == nullptr || !loop->isInnermost()) continue;
      const Terms terms = conditional_terms(*loop);
      if (terms.size() < fewest_conditions || terms.size() > most_conditions) continue;
      multiply(terms, *ahead);
      changed = true;
    }
    return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
  }
};

}  // namespace

void schedule_masked_sums(llvm::PassBuilder& builder) {
  name_pass<MaskedSums>(builder, "masked-sums");
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& last, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase phase) {
        if (phase == llvm::ThinOrFullLTOPhase::None)
          last.addPass(llvm::createModuleToFunctionPassAdaptor(MaskedSums()));
      });
}

}  // namespace oxide::llvm_emit
