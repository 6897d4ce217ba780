#include "optimizations/wide_accesses.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <oxide/backend/module.hpp>

#include "optimizations/neighbours.hpp"
#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

using Builder = llvm::IRBuilder<>;
using llvm::Instruction;
using llvm::Value;

// A test must save this many accesses.
constexpr unsigned least_gain = 3;
// In instructions.
constexpr std::size_t largest_copied_loop = 400;
constexpr std::size_t most_copied = 2000;

/// A run's bytes as a vector. Elements of under 32 bits share a lane, which is how the registers hold them.
class Lanes {
 public:
  explicit Lanes(const Run& run)
      : run_(run), lane_(llvm::getLoadStoreType(run[0])), bits_(lane_->getScalarSizeInBits()) {
    const auto differs = [&](const Instruction* access) { return llvm::getLoadStoreType(access) != lane_; };
    if (bits_ < 32 || llvm::any_of(run, differs))
      lane_ = llvm::Type::getIntNTy(lane_->getContext(), std::max(bits_, 32U));
    per_lane_ = lane_->getScalarSizeInBits() / bits_;
  }

  /// Returns what each load would have.
  llvm::SmallVector<Value*> load(Builder& b) const {
    Value* whole = b.CreateAlignedLoad(type(), llvm::getLoadStorePointerOperand(run_[0]), align());
    llvm::SmallVector<Value*> values;
    for (const auto [i, load] : llvm::enumerate(run_)) {
      Value* value = type()->isVectorTy() ? b.CreateExtractElement(whole, i / per_lane_) : whole;
      if (i % per_lane_ != 0) value = b.CreateLShr(value, i % per_lane_ * bits_);
      if (per_lane_ > 1) value = b.CreateTrunc(value, b.getIntNTy(bits_));
      values.push_back(b.CreateBitCast(value, load->getType()));
    }
    return values;
  }

  void store(Builder& b) const {
    Value* whole = llvm::PoisonValue::get(type());
    for (std::size_t i = 0; i < run_.size(); i += per_lane_) {
      Value* lane = per_lane_ > 1 ? pack(b, i) : b.CreateBitCast(run_[i]->getOperand(0), lane_);
      whole = type()->isVectorTy() ? b.CreateInsertElement(whole, lane, i / per_lane_) : lane;
    }
    b.CreateAlignedStore(whole, llvm::getLoadStorePointerOperand(run_[0]), align());
  }

 private:
  llvm::Type* type() const {
    return run_.size() == per_lane_ ? lane_ : llvm::FixedVectorType::get(lane_, run_.size() / per_lane_);
  }

  llvm::Align align() const { return llvm::Align(run_.size() * bits_ / 8); }

  // An undefined part, such as an enum's padding, must not spoil the others.
  Value* pack(Builder& b, std::size_t first) const {
    Value* lane = nullptr;
    for (unsigned i = 0; i < per_lane_; ++i) {
      Value* part = b.CreateBitCast(run_[first + i]->getOperand(0), b.getIntNTy(bits_));
      if (!llvm::isGuaranteedNotToBeUndefOrPoison(part)) part = b.CreateFreeze(part);
      part = b.CreateZExt(part, lane_);
      lane = i == 0 ? part : b.CreateOr(lane, b.CreateShl(part, std::uint64_t{i} * bits_));
    }
    return lane;
  }

  const Run& run_;
  llvm::Type* lane_;
  unsigned bits_;
  unsigned per_lane_ = 1;
};

/// Returns each load with the value that can replace it.
llvm::SmallVector<std::pair<Instruction*, Value*>> emit_wide(const Neighbours& group, Instruction* before) {
  Builder b(before);
  llvm::SmallVector<std::pair<Instruction*, Value*>> loaded;
  for (const Run& run : group.runs) {
    b.SetCurrentDebugLocation(run[0]->getDebugLoc());
    if (llvm::isa<llvm::StoreInst>(run[0])) {
      Lanes(run).store(b);
      continue;
    }
    const llvm::SmallVector<Value*> values = Lanes(run).load(b);
    for (const auto [load, value] : llvm::zip(run, values)) loaded.emplace_back(load, value);
  }
  return loaded;
}

void widen(const Neighbours& group) {
  const llvm::SmallVector<Instruction*> narrow = group.accesses();
  for (const auto& [load, value] : emit_wide(group, narrow.back())) load->replaceAllUsesWith(value);
  for (Instruction* access : narrow) access->eraseFromParent();
}

void widen_if_aligned(const Neighbours& group) {
  const llvm::SmallVector<Instruction*> narrow = group.accesses();
  Builder b(narrow[0]);
  Instruction* wide_end = nullptr;
  Instruction* narrow_end = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(group.test.emit(b), narrow[0]->getIterator(), &wide_end, &narrow_end);
  for (Instruction* access : narrow) access->moveBefore(narrow_end->getIterator());
  b.SetInsertPoint(wide_end->getSuccessor(0)->begin());
  for (const auto& [load, value] : emit_wide(group, wide_end)) {
    llvm::PHINode* either = b.CreatePHI(load->getType(), 2);
    load->replaceAllUsesWith(either);
    either->addIncoming(value, wide_end->getParent());
    either->addIncoming(load, narrow_end->getParent());
  }
}

// The loop needs a preheader, and its values must leave it through phis.
void run_copy_unless(const AlignmentTest& test, const llvm::Loop& loop) {
  llvm::BasicBlock* preheader = loop.getLoopPreheader();
  llvm::ValueToValueMapTy copies;
  llvm::SmallVector<llvm::BasicBlock*> blocks;
  for (llvm::BasicBlock* block : loop.blocks())
    copies[block] = blocks.emplace_back(llvm::CloneBasicBlock(block, copies, ".narrow", block->getParent()));
  llvm::remapInstructionsInBlocks(blocks, copies);
  llvm::SmallVector<llvm::Loop::Edge> exits;
  loop.getExitEdges(exits);
  for (const auto& [inside, outside] : exits) {
    for (llvm::PHINode& merge : outside->phis()) {
      Value* value = merge.getIncomingValueForBlock(inside);
      merge.addIncoming(copies.count(value) != 0 ? &*copies[value] : value,
                        llvm::cast<llvm::BasicBlock>(copies[inside]));
    }
  }
  Instruction* entry = preheader->getTerminator();
  Builder b(entry);
  b.CreateCondBr(test.emit(b), loop.getHeader(), llvm::cast<llvm::BasicBlock>(copies[loop.getHeader()]));
  entry->eraseFromParent();
}

// An `Option<&T>` is a choice between an address and null, which hides the address even where it is known to
// be the one chosen.
bool resolve_chosen_pointers(llvm::Function& function, llvm::DominatorTree& dominators) {
  bool changed = false;
  for (Instruction& instruction : llvm::instructions(function)) {
    auto* choice = llvm::dyn_cast<llvm::SelectInst>(&instruction);
    if (choice == nullptr || !choice->getType()->isPointerTy() ||
        llvm::isa<llvm::Constant>(choice->getCondition()))
      continue;
    for (llvm::User* user : choice->getCondition()->users()) {
      auto* branch = llvm::dyn_cast<llvm::BranchInst>(user);
      for (unsigned way = 0; branch != nullptr && way < 2; ++way) {
        const llvm::BasicBlockEdge edge(branch->getParent(), branch->getSuccessor(way));
        if (!edge.isSingleEdge()) break;
        changed |= llvm::replaceDominatedUsesWith(choice, choice->getOperand(1 + way), dominators, edge) > 0;
      }
    }
  }
  return changed;
}

class Widening {
 public:
  Widening(llvm::Function& function, llvm::FunctionAnalysisManager& analyses)
      : function_(function),
        dominators_(analyses.getResult<llvm::DominatorTreeAnalysis>(function)),
        loops_(analyses.getResult<llvm::LoopAnalysis>(function)),
        evolution_(analyses.getResult<llvm::ScalarEvolutionAnalysis>(function)),
        aliases_(analyses.getResult<llvm::AAManager>(function)) {}

  void run() {
    std::vector<Neighbours> aligned;
    llvm::MapVector<llvm::Loop*, std::vector<Neighbours>> doubtful;
    for (llvm::BasicBlock& block : function_) {
      if (!dominators_.isReachableFromEntry(&block)) continue;
      for (Neighbours& group : gather_neighbours(block, evolution_, aliases_))
        (group.test.always_passes() ? aligned : doubtful[loops_.getLoopFor(&block)])
            .push_back(std::move(group));
    }
    llvm::for_each(aligned, widen);

    // Copies and branches outdate the analyses, so they come last.
    llvm::SmallVector<llvm::Loop*> copied;
    for (const auto& [loop, groups] : doubtful) {
      if (loop != nullptr && is_worth_a_copy(*loop, groups) && give_preheader(*loop)) copied.push_back(loop);
    }
    // Only now, since one loop's new preheader may become another's exit.
    for (llvm::Loop* loop : copied) llvm::formLCSSA(*loop, dominators_, &loops_, nullptr);
    for (llvm::Loop* loop : copied) {
      const std::vector<Neighbours> groups = std::exchange(doubtful[loop], {});
      AlignmentTest all;
      for (const Neighbours& group : groups) all.require(group.test);
      run_copy_unless(all, *loop);
      llvm::for_each(groups, widen);
    }
    for (const auto& [loop, groups] : doubtful) {
      for (const Neighbours& group : groups) {
        if (group.gain() >= least_gain) widen_if_aligned(group);
      }
    }
  }

 private:
  bool is_worth_a_copy(const llvm::Loop& loop, llvm::ArrayRef<Neighbours> groups) {
    if (!loop.isInnermost() || !loop.isSafeToClone()) return false;
    unsigned gain = 0;
    for (const Neighbours& group : groups) gain += group.gain();
    std::size_t size = 0;
    for (const llvm::BasicBlock* block : loop.blocks()) {
      size += block->size();
      for (const Instruction& instruction : *block) {
        const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        if (call != nullptr && call->isConvergent()) return false;
      }
    }
    if (gain < least_gain || size > std::min(largest_copied_loop, allowance_)) return false;
    allowance_ -= size;
    return true;
  }

  bool give_preheader(llvm::Loop& loop) {
    return loop.getLoopPreheader() != nullptr ||
           llvm::InsertPreheaderForLoop(&loop, &dominators_, &loops_, nullptr, false) != nullptr;
  }

  llvm::Function& function_;
  llvm::DominatorTree& dominators_;
  llvm::LoopInfo& loops_;
  llvm::ScalarEvolution& evolution_;
  llvm::AAResults& aliases_;
  std::size_t allowance_ = most_copied;
};

struct WidenAccesses : llvm::PassInfoMixin<WidenAccesses> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    if (function.hasFnAttribute(llvm::Attribute::Cold)) return llvm::PreservedAnalyses::all();
    if (resolve_chosen_pointers(function, analyses.getResult<llvm::DominatorTreeAnalysis>(function)))
      analyses.invalidate(function, llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>());
    Widening(function, analyses).run();
    return llvm::PreservedAnalyses::none();
  }
};

/// Shared arrays and tables are ours to place.
struct AlignArrays : llvm::PassInfoMixin<AlignArrays> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    align(module, backend::space::global, std::numeric_limits<std::uint64_t>::max());
    align(module, backend::space::shared, 48 << 10);
    align(module, backend::space::constant, 64 << 10);
    return llvm::PreservedAnalyses::none();
  }

  // Unless the padding could overfill the space.
  static void align(llvm::Module& module, unsigned space, std::uint64_t capacity) {
    llvm::SmallVector<llvm::GlobalVariable*> arrays;
    std::uint64_t bytes = 0;
    std::uint64_t padded = 0;
    for (llvm::GlobalVariable& variable : module.globals()) {
      if (variable.getAddressSpace() != space || variable.isDeclaration()) continue;
      const std::uint64_t size = module.getDataLayout().getTypeAllocSize(variable.getValueType());
      bytes += size;
      padded += llvm::alignTo(size, std::max(llvm::Align(widest_access), variable.getAlign().valueOrOne()));
      if (size % widest_access == 0 && variable.hasLocalLinkage() &&
          variable.getAlign().valueOrOne() < widest_access)
        arrays.push_back(&variable);
    }
    if (padded > bytes && padded > capacity) return;
    for (llvm::GlobalVariable* array : arrays) array->setAlignment(llvm::Align(widest_access));
  }
};

}  // namespace

void schedule_wide_accesses(llvm::PassBuilder& builder) {
  name_pass<WidenAccesses>(builder, "wide-accesses");
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase phase) {
        if (phase != llvm::ThinOrFullLTOPhase::None) return;
        passes.addPass(AlignArrays());
        llvm::FunctionPassManager each;
        each.addPass(WidenAccesses());
        each.addPass(llvm::DCEPass());
        passes.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(each)));
      });
}

}  // namespace oxide::llvm_emit
