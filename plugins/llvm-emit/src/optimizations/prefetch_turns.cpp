#include "optimizations/prefetch_turns.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include <oxide/backend/module.hpp>

#include "optimizations/optimizations.hpp"
#include "optimizations/slices.hpp"

namespace oxide::llvm_emit {
namespace {

// With more, as in a tiled product, other blocks have enough work to hide the wait.
constexpr std::size_t most_loads = 16;
constexpr std::size_t most_streams = 4;
// What one request brings.
constexpr std::uint64_t sector_bytes = 32;

struct Stream {
  llvm::LoadInst* load;
  llvm::Argument* slice;
  const llvm::SCEVAddRecExpr* address;
};

bool is_within_sector(const llvm::SCEV* distance) {
  const auto* constant = llvm::dyn_cast<llvm::SCEVConstant>(distance);
  return constant != nullptr && constant->getAPInt().abs().ult(sector_bytes);
}

bool is_light_and_meets(const llvm::Loop& loop) {
  bool meets = false;
  std::size_t loads = 0;
  for (const llvm::BasicBlock* block : loop.blocks()) {
    for (const llvm::Instruction& instruction : *block) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      meets = meets || (call != nullptr && call->isConvergent());
      if (llvm::isa<llvm::LoadInst>(instruction)) ++loads;
    }
  }
  return loop.isInnermost() && meets && loads <= most_loads;
}

// The loads that walk through a kernel's slice.
llvm::SmallVector<Stream> streams_of(const llvm::Loop& loop, llvm::ScalarEvolution& evolution) {
  llvm::SmallVector<Stream> streams;
  for (llvm::BasicBlock* block : loop.blocks()) {
    for (llvm::Instruction& instruction : *block) {
      auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
      if (load == nullptr || !load->isSimple()) continue;
      const auto* address =
          llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(load->getPointerOperand()));
      if (address == nullptr || address->getLoop() != &loop || !address->isAffine()) continue;
      const auto* base = llvm::dyn_cast<llvm::SCEVUnknown>(evolution.getPointerBase(address));
      auto* slice = base != nullptr ? llvm::dyn_cast<llvm::Argument>(base->getValue()) : nullptr;
      if (slice == nullptr || !slice_at(slice) || is_within_sector(address->getStepRecurrence(evolution)))
        continue;
      const auto is_beside = [&](const Stream& other) {
        return is_within_sector(evolution.getMinusSCEV(address, other.address));
      };
      if (llvm::none_of(streams, is_beside)) streams.push_back({load, slice, address});
      // So many are in flight together already.
      if (streams.size() > most_streams) return {};
    }
  }
  return streams;
}

bool prefetch(const Stream& stream, llvm::ScalarEvolution& evolution) {
  const llvm::SCEV* step = stream.address->getStepRecurrence(evolution);
  llvm::Instruction* place = stream.load->getNextNode();
  llvm::SCEVExpander expander(evolution, "step");
  if (!evolution.isKnownNonNegative(step) || !expander.isSafeToExpandAt(step, place)) return false;
  llvm::IRBuilder<> builder(place);
  const auto global_address = [&](llvm::Value* base, llvm::Value* offset) {
    return builder.CreateAddrSpaceCast(builder.CreatePtrAdd(base, offset),
                                       builder.getPtrTy(backend::space::global));
  };
  llvm::Value* next =
      global_address(stream.load->getPointerOperand(), expander.expandCodeFor(step, nullptr, place));
  const auto [length, size] = *slice_at(stream.slice);
  llvm::Value* end = global_address(stream.slice, builder.CreateMul(length, builder.getInt64(size)));
  // llc has the intrinsic only from sm_90 on.
  llvm::InlineAsm* code = llvm::InlineAsm::get(
      llvm::FunctionType::get(builder.getVoidTy(), {next->getType(), end->getType()}, false),
      "{ .reg .pred %inside; setp.lt.u64 %inside, $0, $1; @%inside prefetch.global.L2 [$0]; }", "l,l",
      /*hasSideEffects=*/true);
  llvm::CallInst* call = builder.CreateCall(code, {next, end});
  call->setOnlyAccessesInaccessibleMemory();
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  return true;
}

struct Prefetch : llvm::PassInfoMixin<Prefetch> {
  static llvm::PreservedAnalyses run(llvm::Function& kernel, llvm::FunctionAnalysisManager& analyses) {
    if (!backend::is_kernel(kernel)) return llvm::PreservedAnalyses::all();
    bool changed = false;
    for (const llvm::Loop* loop : analyses.getResult<llvm::LoopAnalysis>(kernel).getLoopsInPreorder()) {
      if (!is_light_and_meets(*loop) || llvm::hasUnrollTransformation(loop) != llvm::TM_Unspecified) continue;
      auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(kernel);
      for (const Stream& stream : streams_of(*loop, evolution)) changed |= prefetch(stream, evolution);
    }
    return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
  }
};

}  // namespace

void schedule_prefetch_turns(llvm::PassBuilder& builder) {
  name_pass<Prefetch>(builder, "prefetch-turns");
  builder.registerVectorizerStartEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(Prefetch()); });
}

}  // namespace oxide::llvm_emit
