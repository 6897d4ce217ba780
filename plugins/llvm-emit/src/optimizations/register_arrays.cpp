#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "optimizations/optimizations.hpp"
#include "optimizations/unrolling.hpp"

namespace oxide::llvm_emit {
namespace {

// A thread has 255 registers, and needs some for the rest.
constexpr std::uint64_t largest_array_bytes = 640;
// In instructions. Past these the code outgrows the instruction cache, and ptxas gets slow.
constexpr std::uint64_t largest_loop = 5000;
constexpr std::uint64_t largest_function = 12'000;
// Of the values that one array's addresses may be computed from.
constexpr std::size_t most_sources = 2000;

using Loops = llvm::SmallSetVector<llvm::Loop*, 4>;

// Those that are read or written, or nothing if the array's address escapes.
std::optional<llvm::SmallVector<llvm::Value*>> addresses_in(llvm::AllocaInst& array) {
  llvm::SmallSetVector<llvm::Value*, 16> derived;
  llvm::SmallVector<llvm::Value*> accessed;
  derived.insert(&array);
  for (std::size_t next = 0; next < derived.size(); ++next) {
    llvm::Value* address = derived[next];
    for (llvm::User* user : address->users()) {
      const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
      const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(user);
      if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst>(user)) {
        derived.insert(user);
      } else if (llvm::isa<llvm::LoadInst>(user) ||
                 (store != nullptr && store->getValueOperand() != address) ||
                 (copy != nullptr && llvm::isa<llvm::Constant>(copy->getLength()))) {
        accessed.push_back(address);
      } else if (!llvm::isa<llvm::ICmpInst, llvm::LifetimeIntrinsic>(user)) {
        return std::nullopt;
      }
    }
  }
  return accessed;
}

bool folds_with_its_operands(const llvm::Instruction& instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    const auto* table =
        llvm::dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(load->getPointerOperand()));
    return table != nullptr && table->isConstant();
  }
  return llvm::isa<llvm::GetElementPtrInst, llvm::BinaryOperator, llvm::CastInst, llvm::ICmpInst,
                   llvm::SelectInst, llvm::MinMaxIntrinsic>(instruction);
}

class Planner {
 public:
  Planner(llvm::Function& function, llvm::FunctionAnalysisManager& analyses)
      : function_(function), analyses_(analyses), loops_(analyses.getResult<llvm::LoopAnalysis>(function)) {}

  Loops loops_to_unroll() && {
    std::uint64_t size = function_.getInstructionCount();
    for (llvm::Instruction& instruction : function_.getEntryBlock()) {
      auto* array = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (array == nullptr) continue;
      const Loops needed = loops_indexing(*array);
      Loops all = chosen_;
      all.insert_range(needed);
      if (all.size() == chosen_.size()) continue;
      std::uint64_t growth = 0;
      for (llvm::Loop* loop : all) {
        const std::uint64_t unrolled = size_of(*loop, all);
        if (unrolled > largest_loop) growth = largest_function;
        if (!all.contains(loop->getParentLoop())) growth += unrolled;
      }
      if (size + growth <= largest_function) chosen_ = std::move(all);
    }
    return std::move(chosen_);
  }

 private:
  unsigned turns(const llvm::Loop& loop) {
    if ((llvm::hasUnrollTransformation(&loop) & llvm::TM_Disable) != 0) return 0;
    return analyses_.getResult<llvm::ScalarEvolutionAnalysis>(function_).getSmallConstantMaxTripCount(&loop);
  }

  std::uint64_t size_of(const llvm::Loop& loop, const Loops& unrolled) {
    std::uint64_t size = 0;
    for (const llvm::BasicBlock* block : loop.blocks())
      size += loops_.getLoopFor(block) == &loop ? block->size() : 0;
    for (const llvm::Loop* inner : loop) size += size_of(*inner, unrolled);
    return std::min(largest_function, llvm::is_contained(unrolled, &loop) ? size * turns(loop) : size);
  }

  // The loops whose counters decide all the addresses. None, if anything else has a say.
  Loops loops_indexing(llvm::AllocaInst& array) {
    const auto bytes = array.getAllocationSize(array.getDataLayout());
    const auto addresses = bytes && *bytes <= largest_array_bytes ? addresses_in(array) : std::nullopt;
    if (!addresses) return {};
    Loops found;
    llvm::SmallSetVector<llvm::Value*, 16> sources(llvm::from_range, *addresses);
    for (std::size_t next = 0; next < sources.size(); ++next) {
      if (sources[next] == &array || llvm::isa<llvm::Constant>(sources[next])) continue;
      auto* source = llvm::dyn_cast<llvm::Instruction>(sources[next]);
      if (source == nullptr || next > most_sources) return {};
      if (llvm::isa<llvm::PHINode>(source) && loops_.isLoopHeader(source->getParent())) {
        llvm::Loop* loop = loops_.getLoopFor(source->getParent());
        if (turns(*loop) == 0) return {};
        found.insert(loop);
      } else if (!folds_with_its_operands(*source)) {
        return {};
      }
      sources.insert_range(source->operand_values());
    }
    return found;
  }

  llvm::Function& function_;
  llvm::FunctionAnalysisManager& analyses_;
  llvm::LoopInfo& loops_;
  Loops chosen_;
};

struct RegisterArrays : llvm::PassInfoMixin<RegisterArrays> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    if (llvm::none_of(function.getEntryBlock(), llvm::IsaPred<llvm::AllocaInst>))
      return llvm::PreservedAnalyses::all();
    const Loops loops = Planner(function, analyses).loops_to_unroll();
    if (loops.empty()) return llvm::PreservedAnalyses::all();
    auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
    for (llvm::Loop* loop : loops)
      llvm::addStringMetadataToLoop(loop, "llvm.loop.unroll.count",
                                    evolution.getSmallConstantMaxTripCount(loop));

    llvm::FunctionPassManager passes;
    passes.addPass(
        llvm::LoopUnrollPass(llvm::LoopUnrollOptions(3, /*OnlyWhenForced=*/true).setRuntime(false)));
    // The first folds the indices that come from tables.
    passes.addPass(llvm::EarlyCSEPass());
    passes.addPass(llvm::SimplifyCFGPass());
    passes.addPass(llvm::SROAPass(llvm::SROAOptions::ModifyCFG));
    passes.addPass(llvm::InstCombinePass());
    passes.run(function, analyses);
    return llvm::PreservedAnalyses::none();
  }
};

}  // namespace

void schedule_register_arrays(llvm::PassBuilder& builder) {
  name_pass<RegisterArrays>(builder, "register-arrays");
  // After all inlining, which a function that has grown so much would miss.
  builder.registerOptimizerEarlyEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase) {
        passes.addPass(llvm::createModuleToFunctionPassAdaptor(RegisterArrays()));
      });
}

}  // namespace oxide::llvm_emit
