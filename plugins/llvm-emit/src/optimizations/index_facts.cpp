#include "optimizations/index_facts.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

// The extents that an attribute such as "nvvm.reqntid"="16,16" gives, or none.
llvm::SmallVector<unsigned, 3> extents(const llvm::Function& kernel, llvm::StringRef name) {
  if (!kernel.hasFnAttribute(name)) return {};
  llvm::SmallVector<unsigned, 3> found;
  for (const llvm::StringRef text : llvm::split(kernel.getFnAttribute(name).getValueAsString(), ',')) {
    if (!llvm::to_integer(text, found.emplace_back()) || found.back() == 0) return {};
  }
  found.resize(3, 1);
  return found;
}

bool limit(llvm::CallInst& call, std::uint64_t first, std::uint64_t last) {
  const llvm::ConstantRange old = call.getRange().value_or(llvm::ConstantRange::getFull(32));
  const llvm::ConstantRange range = old.intersectWith({llvm::APInt(32, first), llvm::APInt(32, last + 1)});
  if (range == old || range.isEmptySet()) return false;
  call.addRangeRetAttr(range);
  if (const llvm::APInt* only = range.getSingleElement())
    call.replaceAllUsesWith(llvm::ConstantInt::get(call.getType(), *only));
  return true;
}

// The driver refuses a launch whose blocks break the kernel's bounds.
bool apply_launch_bounds(llvm::Function& function) {
  namespace id = llvm::Intrinsic;
  constexpr std::array indices{id::nvvm_read_ptx_sreg_tid_x, id::nvvm_read_ptx_sreg_tid_y,
                               id::nvvm_read_ptx_sreg_tid_z};
  constexpr std::array counts{id::nvvm_read_ptx_sreg_ntid_x, id::nvvm_read_ptx_sreg_ntid_y,
                              id::nvvm_read_ptx_sreg_ntid_z};
  constexpr std::uint64_t max_threads = 1024;
  const auto exact = extents(function, "nvvm.reqntid");
  const auto most = extents(function, "nvvm.maxntid");
  if (exact.empty() && most.empty()) return false;
  bool changed = false;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    for (unsigned axis = 0; call != nullptr && axis < 3; ++axis) {
      // A maximum bounds only the product of the extents.
      const std::uint64_t count = exact.empty() ? std::uint64_t{most[0]} * most[1] * most[2] : exact[axis];
      if (count == 0 || count > max_threads) continue;
      if (call->getIntrinsicID() == indices[axis]) changed |= limit(*call, 0, count - 1);
      if (call->getIntrinsicID() == counts[axis]) changed |= limit(*call, exact.empty() ? 1 : count, count);
    }
  }
  return changed;
}

// An address that is computed ahead of its check would keep the choice alive.
void sink(llvm::GetElementPtrInst& address, const llvm::DominatorTree& dominators) {
  for (llvm::User* user : address.users()) {
    auto* field = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
    if (field != nullptr && field->getParent() == address.getParent() && address.comesBefore(field))
      sink(*field, dominators);
  }
  llvm::Instruction* place = nullptr;
  for (llvm::User* each : address.users()) {
    auto* user = llvm::cast<llvm::Instruction>(each);
    if (llvm::isa<llvm::PHINode>(user) || !dominators.isReachableFromEntry(user->getParent())) return;
    place = place != nullptr ? dominators.findNearestCommonDominator(place, user) : user;
  }
  if (place != nullptr && place->getParent() != address.getParent()) address.moveBefore(place->getIterator());
}

// `(valid ? i : MAX) < len` becomes `valid && i < len`. Behind that test LLVM then knows the index to be `i`.
bool split_invalid_index(llvm::SelectInst& index, llvm::FunctionAnalysisManager& analyses) {
  using namespace llvm::PatternMatch;
  if (!index.getType()->isIntegerTy(64) || !match(index.getFalseValue(), m_AllOnes())) return false;
  bool changed = false;
  for (llvm::Use& use : llvm::make_early_inc_range(index.uses())) {
    auto* compare = llvm::dyn_cast<llvm::ICmpInst>(use.getUser());
    if (compare == nullptr || compare->use_empty()) continue;
    llvm::Value* length = compare->getOperand(1 - use.getOperandNo());
    const llvm::CmpInst::Predicate predicate =
        use.getOperandNo() == 0 ? compare->getPredicate() : compare->getSwappedPredicate();
    if (length == &index || (predicate != llvm::CmpInst::ICMP_ULT && predicate != llvm::CmpInst::ICMP_UGE))
      continue;
    llvm::IRBuilder<> builder(compare);
    llvm::Value* if_valid = builder.CreateICmp(predicate, index.getTrueValue(), length);
    compare->replaceAllUsesWith(builder.CreateSelect(index.getCondition(), if_valid,
                                                     builder.getInt1(predicate == llvm::CmpInst::ICMP_UGE)));
    compare->eraseFromParent();
    changed = true;
  }
  for (llvm::User* user : index.users()) {
    auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
    if (address == nullptr || address->getParent() != index.getParent()) continue;
    sink(*address, analyses.getResult<llvm::DominatorTreeAnalysis>(*index.getFunction()));
    changed |= address->getParent() != index.getParent();
  }
  return changed;
}

struct IndexFacts : llvm::PassInfoMixin<IndexFacts> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    bool changed = apply_launch_bounds(function);
    llvm::SmallVector<llvm::SelectInst*> choices;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&instruction)) choices.push_back(choice);
    }
    for (llvm::SelectInst* choice : choices) changed |= split_invalid_index(*choice, analyses);
    return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
  }
};

}  // namespace

void schedule_index_facts(llvm::PassBuilder& builder) {
  name_pass<IndexFacts>(builder, "index-facts");
  builder.registerPeepholeEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(IndexFacts()); });
}

}  // namespace oxide::llvm_emit
