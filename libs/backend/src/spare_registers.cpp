// Left to itself, ptxas fits a small kernel into 32 registers, by moving loads down to their uses. Given a
// limit, it orders the code for speed within that.
#include "spare_registers.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

#include "oxide/backend/module.hpp"

namespace oxide::backend {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;

// The most with which a block of any size can run.
constexpr const char* limit = "64";
// So far below the limit that nothing spills.
constexpr unsigned most_live_words = 44;
constexpr unsigned most_instructions = 2000;
constexpr unsigned fewest_loads = 8;

bool has_own_limit(const llvm::Function& kernel) {
  return llvm::any_of(std::array{"nvvm.maxnreg", "nvvm.maxntid", "nvvm.reqntid", "nvvm.minctasm"},
                      [&](const char* attribute) { return kernel.hasFnAttribute(attribute); });
}

// Neither a callee nor inline PTX shows its registers, but libdevice's f32 functions and a line of PTX need
// few.
bool hides_registers(const Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (call == nullptr || llvm::isa<llvm::IntrinsicInst>(call))
    return llvm::isa<llvm::AllocaInst>(instruction);
  if (const auto* code = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()))
    return llvm::StringRef(code->getAsmString()).count(';') > 4;
  return !call->getCalledOperand()->getName().starts_with("__nv_") || !call->getType()->isFloatTy();
}

// ptxas ignores `setmaxnreg` in a kernel with no limit. Under ours, it could wait for ever for registers.
bool trades_registers(const Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (call == nullptr) return false;
  const auto* code = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand());
  return (code != nullptr ? code->getAsmString() : call->getCalledOperand()->getName())
      .contains("setmaxnreg");
}

bool loads_a_batch(const BasicBlock* block) {
  return llvm::count_if(*block, [](const Instruction& each) {
           return each.hasMetadata(llvm::LLVMContext::MD_invariant_load);
         }) >= fewest_loads;
}

// Where warps wait for each other, more of them are worth more than registers.
bool has_collectives(const BasicBlock* block) {
  return llvm::any_of(*block, [](const Instruction& each) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&each);
    return call != nullptr && call->isConvergent();
  });
}

bool has_loop_that_gains(llvm::Function& kernel) {
  const llvm::DominatorTree dominators(kernel);
  const llvm::LoopInfo loops(dominators);
  return llvm::any_of(loops, [](const llvm::Loop* loop) {
    return llvm::any_of(loop->blocks(), loads_a_batch) && llvm::none_of(loop->blocks(), has_collectives);
  });
}

unsigned words_of(const llvm::Value* value, const llvm::DataLayout& layout) {
  return value->getType()->isIntegerTy(1) ? 0
                                          : llvm::divideCeil(layout.getTypeSizeInBits(value->getType()), 32);
}

using Live = llvm::SmallPtrSet<const Instruction*, 32>;

llvm::DenseMap<const BasicBlock*, Live> live_at_ends(const llvm::Function& kernel) {
  llvm::DenseMap<const BasicBlock*, Live> live;
  for (const Instruction& value : llvm::instructions(kernel)) {
    llvm::SmallVector<const BasicBlock*> ends;
    for (const llvm::Use& use : value.uses()) {
      const auto* user = llvm::cast<Instruction>(use.getUser());
      if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(user)) {
        ends.push_back(phi->getIncomingBlock(use));
      } else if (user->getParent() != value.getParent()) {
        llvm::append_range(ends, llvm::predecessors(user->getParent()));
      }
    }
    while (!ends.empty()) {
      const BasicBlock* block = ends.pop_back_val();
      if (live[block].insert(&value).second && block != value.getParent())
        llvm::append_range(ends, llvm::predecessors(block));
    }
  }
  return live;
}

// Parameters and constants take no register.
unsigned most_words_live(const llvm::Function& kernel) {
  const llvm::DataLayout& layout = kernel.getDataLayout();
  llvm::DenseMap<const BasicBlock*, Live> at_ends = live_at_ends(kernel);
  unsigned most = 0;
  for (const BasicBlock& block : kernel) {
    Live& live = at_ends[&block];
    unsigned words = 0;
    for (const Instruction* value : live) words += words_of(value, layout);
    for (const Instruction& step : llvm::reverse(block)) {
      most = std::max(most, words);
      if (llvm::isa<llvm::PHINode>(step)) break;
      if (live.erase(&step)) words -= words_of(&step, layout);
      for (const llvm::Value* operand : step.operand_values()) {
        const auto* value = llvm::dyn_cast<Instruction>(operand);
        if (value != nullptr && live.insert(value).second) words += words_of(value, layout);
      }
    }
  }
  return most;
}

}  // namespace

void offer_spare_registers(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration() || !is_kernel(function) || has_own_limit(function) ||
        function.getInstructionCount() > most_instructions ||
        llvm::any_of(llvm::instructions(function), hides_registers) ||
        llvm::any_of(llvm::instructions(function), trades_registers))
      continue;
    if (has_loop_that_gains(function) && most_words_live(function) <= most_live_words)
      function.addFnAttr("nvvm.maxnreg", limit);
  }
}

}  // namespace oxide::backend
