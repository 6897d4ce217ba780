#include "optimizations/gather_checks.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "optimizations/loop_exits.hpp"
#include "optimizations/optimizations.hpp"
#include "optimizations/slices.hpp"

namespace oxide::llvm_emit {
namespace {

using llvm::dyn_cast;
using llvm::Loop;
using llvm::Value;

// In instructions. A larger loop would not be unrolled, and each change makes the analyses start again.
constexpr std::size_t largest_loop = 100;
constexpr unsigned most_changes = 96;

struct Gather {
  llvm::SmallVector<Value*, 1> lengths;
  llvm::SmallVector<llvm::GetElementPtrInst*, 1> addresses;
};

// By index.
using Gathers = llvm::MapVector<Value*, Gather>;

bool is_straight(const Loop& loop) {
  return llvm::all_of(loop.blocks(), [&](const llvm::BasicBlock* block) {
    return llvm::count_if(llvm::successors(block), [&](const auto* next) { return loop.contains(next); }) ==
           1;
  });
}

// Whether it does no harm with operands that a check would have kept from it.
bool only_computes(const llvm::Instruction& instruction) {
  if (llvm::isa<llvm::PHINode, llvm::BranchInst>(instruction)) return true;
  const auto* call = dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  if (callee != nullptr && callee->getName().starts_with("__nv_") && call->doesNotAccessMemory()) return true;
  return llvm::isSafeToSpeculativelyExecute(&instruction);
}

// The load whose bits the index is, or null. The check of any other index, such as `loaded + i`, may imply
// something of other indices, and so stand for checks that LLVM has removed.
const llvm::LoadInst* source_of(Value* index) {
  using namespace llvm::PatternMatch;
  Value* operand = nullptr;
  if (match(index, m_ZExtOrSExt(m_Value(operand))) ||
      match(index, m_And(m_Value(operand), m_ConstantInt())) ||
      match(index, m_LShr(m_Value(operand), m_ConstantInt())))
    return source_of(operand);
  const auto* load = dyn_cast<llvm::LoadInst>(index);
  return load != nullptr && !load->hasMetadata(llvm::LLVMContext::MD_range) ? load : nullptr;
}

class Deferrer {
 public:
  Deferrer(llvm::Function& function, llvm::FunctionAnalysisManager& analyses)
      : loops_(analyses.getResult<llvm::LoopAnalysis>(function)),
        dominators_(analyses.getResult<llvm::DominatorTreeAnalysis>(function)),
        evolution_(analyses.getResult<llvm::ScalarEvolutionAnalysis>(function)) {}

  bool run() {
    unsigned changes = 0;
    for (Loop* loop : loops_.getLoopsInPreorder()) {
      if (changes == most_changes) break;
      if (!loop->isInnermost() || loop->getLoopPreheader() == nullptr || !is_straight(*loop) ||
          llvm::hasUnrollTransformation(loop) == llvm::TM_SuppressedByUser)
        continue;
      if (instructions_in(*loop).size() > largest_loop) continue;
      llvm::SmallVector<Check> checks = checks_in(*loop);
      // These stay, for `loop_checks`, and keep the regular loads in bounds.
      llvm::erase_if(checks, [&](const Check& check) {
        auto* compare = dyn_cast<llvm::ICmpInst>(check.passes.condition);
        return compare != nullptr && check.branch->getParent() != loop->getLoopLatch() &&
               llvm::all_of(compare->operands(), [&](Value* side) { return is_regular(*loop, side); });
      });
      Gathers gathers;
      if (checks.empty() || !find_indices(*loop, checks, gathers) || !find_addresses(*loop, gathers) ||
          !must_finish_or_trap(*loop, loops_, evolution_))
        continue;
      defer(*loop, checks, gathers);
      ++changes;
    }
    return changes > 0;
  }

 private:
  // Whether only the number of the turn decides the value.
  bool is_regular(const Loop& loop, Value* value) {
    return evolution_.isSCEVable(value->getType()) &&
           !llvm::SCEVExprContains(evolution_.getSCEV(value), [&](const llvm::SCEV* part) {
             return llvm::isa<llvm::SCEVUnknown>(part) && !evolution_.isLoopInvariant(part, &loop);
           });
  }

  bool find_indices(const Loop& loop, llvm::ArrayRef<Check> checks, Gathers& gathers) {
    llvm::DenseMap<const llvm::LoadInst*, Value*> by_source;
    for (const Check& check : checks) {
      const auto* compare = dyn_cast<llvm::ICmpInst>(check.passes.condition);
      if (compare == nullptr || check.branch->getParent() == loop.getLoopLatch()) return false;
      const auto predicate = check.passes.value ? compare->getPredicate() : compare->getInversePredicate();
      if (predicate != llvm::CmpInst::ICMP_ULT && predicate != llvm::CmpInst::ICMP_UGT) return false;
      const unsigned side = predicate == llvm::CmpInst::ICMP_ULT ? 0 : 1;
      Value* index = compare->getOperand(side);
      Value* length = compare->getOperand(1 - side);
      if (!index->getType()->isIntegerTy(64) || !loop.isLoopInvariant(length) || is_regular(loop, index))
        return false;
      const llvm::LoadInst* source = source_of(index);
      if (source == nullptr || by_source.try_emplace(source, index).first->second != index) return false;
      gathers[index].lengths.push_back(length);
    }
    return true;
  }

  // Whether it reads one element of a kernel's slice or of an array, and the checks before it show that.
  bool is_in_bounds(const Loop& loop, llvm::LoadInst& load) {
    const llvm::DataLayout& layout = load.getDataLayout();
    Value* base = load.getPointerOperand()->stripPointerCasts();
    llvm::SmallMapVector<Value*, llvm::APInt, 4> indices;  // The last comes first.
    llvm::APInt field(64, 0);
    while (auto* address = dyn_cast<llvm::GEPOperator>(base)) {
      if (layout.getIndexTypeSizeInBits(address->getType()) != 64 ||
          !address->collectOffset(layout, 64, indices, field))
        return false;
      base = address->getPointerOperand()->stripPointerCasts();
    }
    if (indices.empty()) return llvm::isSafeToSpeculativelyExecute(&load);
    const std::uint64_t size = indices.front().second.getZExtValue();
    if (field.uge(size) || layout.getTypeStoreSize(load.getType()) > size - field.getZExtValue())
      return false;

    const llvm::SCEV* room = nullptr;
    if (const auto slice = slice_at(base); slice && slice->element_size == size) {
      room = evolution_.getSCEV(slice->length);
    } else {
      bool may_be_null = false;
      bool may_be_freed = false;
      const std::uint64_t bytes = base->getPointerDereferenceableBytes(layout, may_be_null, may_be_freed);
      if (may_be_null || bytes == 0) return false;
      room = evolution_.getConstant(llvm::APInt(64, bytes / size));
    }
    // The others each cut off a front, as in `x[first..][i]`.
    for (const auto& [index, scale] : llvm::reverse(indices)) {
      const bool is_last = index == indices.front().first;
      if (scale != size || !index->getType()->isIntegerTy(64) || (!is_last && !loop.isLoopInvariant(index)) ||
          !evolution_.isKnownPredicateAt(is_last ? llvm::CmpInst::ICMP_ULT : llvm::CmpInst::ICMP_ULE,
                                         evolution_.getSCEV(index), room, &load))
        return false;
      room = evolution_.getMinusSCEV(room, evolution_.getSCEV(index));
    }
    return true;
  }

  // The loop goes on after a bad index, so each load must be regular, or be indexed by what is checked. It
  // must be in bounds too, since unsafe code may count on the panic to stop it.
  bool find_addresses(const Loop& loop, Gathers& gathers) {
    for (llvm::Instruction* instruction : instructions_in(loop)) {
      auto* load = dyn_cast<llvm::LoadInst>(instruction);
      if (load == nullptr ? !only_computes(*instruction) : !load->isSimple() || !is_in_bounds(loop, *load))
        return false;
      if (load == nullptr || is_regular(loop, load->getPointerOperand())) continue;
      for (Value* pointer = load->getPointerOperand(); !loop.isLoopInvariant(pointer);) {
        auto* address = dyn_cast<llvm::GetElementPtrInst>(pointer);
        if (address == nullptr) return false;
        for (Value* index : address->indices()) {
          if (loop.isLoopInvariant(index)) continue;
          if (!gathers.contains(index)) return false;
          gathers[index].addresses.push_back(address);
        }
        pointer = address->getPointerOperand();
      }
    }
    return llvm::none_of(gathers, [](const auto& each) { return each.second.addresses.empty(); });
  }

  void defer(Loop& loop, llvm::ArrayRef<Check> checks, const Gathers& gathers) {
    llvm::BasicBlock* before = loop.getLoopPreheader();
    llvm::BasicBlock* latch = loop.getLoopLatch();
    llvm::BasicBlock* exit =
        *llvm::find_if(llvm::successors(latch), [&](auto* each) { return !loop.contains(each); });
    llvm::BasicBlock* after = llvm::SplitBlockPredecessors(exit, latch, ".indices", &dominators_, &loops_);
    llvm::IRBuilder<> ahead(before->getTerminator());
    llvm::IRBuilder<> behind(after->getTerminator());
    Value* can_pass = ahead.getTrue();
    Value* passed = ahead.getTrue();
    for (const auto& [index, gather] : gathers) {
      auto* definition = llvm::cast<llvm::Instruction>(index);
      Value* narrow = llvm::isa<llvm::ZExtInst>(index) ? definition->getOperand(0) : index;
      llvm::Type* type = narrow->getType();
      Value* last = ahead.CreateZExt(llvm::Constant::getAllOnesValue(type), index->getType());
      for (Value* length : gather.lengths) {
        if (!llvm::isGuaranteedNotToBeUndefOrPoison(length)) length = ahead.CreateFreeze(length);
        can_pass = ahead.CreateAnd(ahead.CreateIsNotNull(length), can_pass);
        last = ahead.CreateBinaryIntrinsic(llvm::Intrinsic::umin, ahead.CreateSub(length, ahead.getInt64(1)),
                                           last);
      }
      last = ahead.CreateTrunc(last, type);

      llvm::IRBuilder<> inside(definition->getParent(), *definition->getInsertionPointAfterDef());
      // What follows from a bad index may be poison.
      if (!llvm::isa<llvm::LoadInst>(narrow)) narrow = inside.CreateFreeze(narrow);
      llvm::PHINode* so_far = llvm::PHINode::Create(type, 2, "greatest", loop.getHeader()->begin());
      Value* greatest = inside.CreateBinaryIntrinsic(llvm::Intrinsic::umax, so_far, narrow);
      so_far->addIncoming(llvm::Constant::getNullValue(type), before);
      so_far->addIncoming(greatest, latch);
      Value* clamped = inside.CreateZExt(inside.CreateBinaryIntrinsic(llvm::Intrinsic::umin, narrow, last),
                                         index->getType());
      for (llvm::GetElementPtrInst* address : gather.addresses) address->replaceUsesOfWith(index, clamped);
      passed = behind.CreateAnd(behind.CreateICmpULE(greatest, last), passed);
    }
    llvm::BasicBlock* trap = trap_for(checks.front());
    llvm::SplitBlock(before, before->getTerminator(), &dominators_, &loops_);
    go_on_if(*before, can_pass, trap);
    go_on_if(*after, passed, trap);
    remove_checks(checks);
    dominators_.recalculate(*before->getParent());
    evolution_.forgetAllLoops();
  }

  llvm::LoopInfo& loops_;
  llvm::DominatorTree& dominators_;
  llvm::ScalarEvolution& evolution_;
};

struct DeferChecks : llvm::PassInfoMixin<DeferChecks> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    if (function.hasOptSize() || analyses.getResult<llvm::LoopAnalysis>(function).empty())
      return llvm::PreservedAnalyses::all();
    llvm::PreservedAnalyses preserved = llvm::LoopSimplifyPass().run(function, analyses);
    analyses.invalidate(function, preserved);
    if (!Deferrer(function, analyses).run()) return preserved;
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    llvm::SimplifyCFGPass().run(function, analyses);
    return llvm::PreservedAnalyses::none();
  }
};

}  // namespace

void schedule_gather_checks(llvm::PassBuilder& builder) {
  name_pass<DeferChecks>(builder, "gather-checks");
  builder.registerVectorizerStartEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(DeferChecks()); });
}

}  // namespace oxide::llvm_emit
