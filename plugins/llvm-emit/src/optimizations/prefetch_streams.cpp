// A thread that reads only a few bytes spends its life waiting for them, and all resident threads together
// ask for too little to keep the memory busy. Blocks start roughly in order, so each can ask on behalf of a
// later one.
#include "optimizations/prefetch_streams.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Support/FormatVariadic.h>

#include <oxide/backend/module.hpp>

#include "optimizations/optimizations.hpp"
#include "optimizations/polynomial.hpp"
#include "optimizations/slices.hpp"

namespace oxide::llvm_emit {
namespace {

namespace id = llvm::Intrinsic;

// More than the resident threads cover, at 4 bytes each.
constexpr std::uint64_t bytes_ahead = 2 << 20;
// Threads that read this much keep the memory busy by themselves.
constexpr std::uint64_t enough_bytes = 16;
// A loop with longer steps leaves its neighbours' elements behind.
constexpr std::uint64_t longest_step = 128;

// By how much the index grows from each thread to the next, along x and through all blocks. Else 0.
std::uint64_t sweep_of(llvm::Value* index) {
  Algebra algebra(Algebra::Wrapping::ignored);
  std::uint64_t per_thread = 0;
  std::uint64_t per_sized_block = 0;
  std::uint64_t per_block = 0;
  const Polynomial sum = algebra.of(index);
  for (const auto& [product, coefficient] : sum.terms) {
    llvm::SmallVector<id::ID, 4> registers;
    for (const unsigned number : product) {
      const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(algebra.factor(number));
      if (call != nullptr ? !call->arg_empty() : !llvm::isa<llvm::Argument>(algebra.factor(number))) return 0;
      registers.push_back(call != nullptr ? call->getIntrinsicID() : id::not_intrinsic);
    }
    const auto has = [&](id::ID name) { return llvm::is_contained(registers, name); };
    if (has(id::nvvm_read_ptx_sreg_tid_x)) {
      if (product.size() != 1) return 0;
      per_thread = coefficient;
    } else if (has(id::nvvm_read_ptx_sreg_ctaid_x)) {
      const bool is_sized = has(id::nvvm_read_ptx_sreg_ntid_x);
      if (product.size() != (is_sized ? 2 : 1)) return 0;
      (is_sized ? per_sized_block : per_block) = coefficient;
    }
  }
  if (per_thread == 0 || per_thread >= enough_bytes) return 0;
  // A constant stands for the block's width, if it could be one.
  const bool adjoins = per_sized_block != 0 ? per_sized_block == per_thread && per_block == 0
                                            : per_block != 0 && per_block % (16 * per_thread) == 0 &&
                                                  per_block <= 1024 * per_thread;
  return adjoins ? per_thread : 0;
}

struct Stream {
  llvm::GetElementPtrInst* element;  // Of a slice parameter.
  llvm::Argument* slice;
  llvm::Argument* length;
  std::uint64_t size;
  std::uint64_t bytes_per_thread;
};

std::optional<Stream> stream_of(llvm::LoadInst& load) {
  llvm::GetElementPtrInst* element = nullptr;
  llvm::Value* base = load.getPointerOperand()->stripPointerCasts();
  constexpr int max_steps = 8;
  for (int steps = 0; steps < max_steps && llvm::isa<llvm::GetElementPtrInst>(base); ++steps) {
    element = llvm::cast<llvm::GetElementPtrInst>(base);
    base = element->getPointerOperand()->stripPointerCasts();
  }
  auto* slice = llvm::dyn_cast<llvm::Argument>(base);
  if (slice == nullptr || element == nullptr || element->getNumIndices() != 1 ||
      !element->getOperand(1)->getType()->isIntegerTy(64))
    return std::nullopt;
  const std::uint64_t size = load.getDataLayout().getTypeAllocSize(element->getSourceElementType());
  const std::optional<Slice> whole = slice_at(slice);
  const std::uint64_t sweep = whole && whole->element_size == size ? sweep_of(element->getOperand(1)) : 0;
  if (sweep == 0) return std::nullopt;
  return Stream{element, slice, whole->length, size, sweep * size};
}

bool stays_near(llvm::LoadInst& load, llvm::Value* element, llvm::ScalarEvolution& evolution) {
  const llvm::SCEV* distance =
      evolution.getMinusSCEV(evolution.getSCEV(load.getPointerOperand()), evolution.getSCEV(element));
  const auto* walk = llvm::dyn_cast<llvm::SCEVAddRecExpr>(distance);
  const auto is_short = [](const llvm::SCEV* part) {
    const auto* bytes = llvm::dyn_cast<llvm::SCEVConstant>(part);
    return bytes != nullptr && bytes->getAPInt().abs().ule(longest_step);
  };
  return walk != nullptr ? llvm::all_of(walk->operands(), is_short) : is_short(distance);
}

void prefetch(const Stream& stream, llvm::Instruction* before) {
  llvm::IRBuilder<> b(before);
  const std::uint64_t elements = bytes_ahead / stream.size;
  const std::string text = llvm::formatv(
      "{{ .reg .pred %inside; setp.lt.u64 %inside, $1, $2; @%inside prefetch.global.L2 [$0+{0}]; }",
      elements * stream.size);
  auto* type =
      llvm::FunctionType::get(b.getVoidTy(), {b.getInt64Ty(), b.getInt64Ty(), b.getInt64Ty()}, false);
  llvm::Value* address = b.CreateAddrSpaceCast(stream.element, b.getPtrTy(backend::space::global));
  b.CreateCall(llvm::InlineAsm::get(type, text, "l,l,l", /*hasSideEffects=*/true),
               {b.CreatePtrToInt(address, b.getInt64Ty()),
                b.CreateAdd(stream.element->getOperand(1), b.getInt64(elements)), stream.length})
      ->setDoesNotThrow();
}

struct PrefetchStreams : llvm::PassInfoMixin<PrefetchStreams> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    if (!backend::is_kernel(function)) return llvm::PreservedAnalyses::all();
    // One for each slice in each block. It comes after the thread's own loads, or ahead of their loop.
    llvm::MapVector<std::pair<llvm::BasicBlock*, llvm::Argument*>, Stream> streams;
    llvm::DenseMap<llvm::BasicBlock*, llvm::Instruction*> places;
    llvm::DenseMap<llvm::Argument*, std::uint64_t> bytes;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
      const std::optional<Stream> stream =
          load != nullptr && load->isSimple() ? stream_of(*load) : std::nullopt;
      if (!stream) continue;
      const llvm::LoopInfo& loops = analyses.getResult<llvm::LoopAnalysis>(function);
      if (loops.getLoopFor(stream->element->getParent()) != nullptr ||
          !stays_near(*load, stream->element, analyses.getResult<llvm::ScalarEvolutionAnalysis>(function)))
        continue;
      llvm::Instruction* after =
          loops.getLoopFor(load->getParent()) != nullptr ? stream->element : &instruction;
      if (!streams.insert({{after->getParent(), stream->slice}, *stream}).second) continue;
      llvm::Instruction*& place = places[after->getParent()];
      if (place == nullptr || !after->comesBefore(place)) place = after->getNextNode();
      bytes[stream->slice] = std::max(bytes[stream->slice], stream->bytes_per_thread);
    }
    if (streams.empty() || llvm::sum_of(llvm::make_second_range(bytes)) >= enough_bytes)
      return llvm::PreservedAnalyses::all();
    for (const auto& [key, stream] : streams) prefetch(stream, places[key.first]);
    return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
  }
};

}  // namespace

void schedule_prefetch_streams(llvm::PassBuilder& builder) {
  name_pass<PrefetchStreams>(builder, "prefetch-streams");
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& last, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase phase) {
        if (phase == llvm::ThinOrFullLTOPhase::None)
          last.addPass(llvm::createModuleToFunctionPassAdaptor(PrefetchStreams()));
      });
}

}  // namespace oxide::llvm_emit
