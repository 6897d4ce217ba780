#include "optimizations/address_spaces.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LazyValueInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

#include <oxide/backend/module.hpp>

#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

namespace space = backend::space;
using llvm::Value;

constexpr std::size_t most_values = 64;

struct Target {
  std::optional<unsigned> space;
  bool is_read_only = true;
  /// The backends follow only the arithmetic and the choices within one function.
  bool is_hidden = false;
};

bool is_constant_parameter(const Value* pointer) {
  const auto* parameter = llvm::dyn_cast<llvm::Argument>(llvm::getUnderlyingObject(pointer));
  return parameter != nullptr && backend::is_kernel(*parameter->getParent()) && parameter->hasByValAttr() &&
         parameter->onlyReadsMemory();
}

/// Finds every object that an access could reach.
class Trace {
 public:
  Trace(llvm::Instruction& access, llvm::LazyValueInfo& ranges, const llvm::DominatorTree& dominators)
      : access_(access), ranges_(ranges), dominators_(dominators) {}

  std::optional<Target> target() {
    Value* first = object_of(llvm::getLoadStorePointerOperand(&access_));
    if (auto* cast = llvm::dyn_cast<llvm::IntToPtrInst>(first)) {
      target_.is_hidden = true;
      first = cast->getOperand(0);
    }
    if (auto* merge = llvm::dyn_cast<llvm::PHINode>(first);
        merge != nullptr && merge->getType()->isIntegerTy()) {
      follow_variants(*merge);
    } else {
      follow(first);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t next = 0; next < values_.size(); ++next) {
      if (values_.size() > most_values || !visit(*values_[next])) return std::nullopt;
    }
    return target_.space ? std::optional(target_) : std::nullopt;
  }

 private:
  static Value* object_of(Value* value) {
    return llvm::getUnderlyingObject(value, /*MaxLookup=*/most_values);
  }
  void follow(Value* value) { values_.insert(object_of(value)); }

  // An enum's payload is an address in some variants and a number in others. Its tag is merged beside it, and
  // has been tested on the way to the access.
  void follow_variants(llvm::PHINode& payload) {
    llvm::SmallPtrSet<const llvm::BasicBlock*, 4> excluded;
    for (llvm::PHINode& tag : payload.getParent()->phis()) {
      if (!tag.getType()->isIntegerTy() ||
          llvm::none_of(tag.incoming_values(), llvm::IsaPred<llvm::ConstantInt>))
        continue;
      const llvm::ConstantRange possible = range_at_access(tag);
      for (const auto [value, from] : llvm::zip(tag.incoming_values(), tag.blocks())) {
        const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value);
        if (constant != nullptr && !possible.contains(constant->getValue())) excluded.insert(from);
      }
    }
    for (const auto [value, from] : llvm::zip(payload.incoming_values(), payload.blocks())) {
      if (!excluded.contains(from)) follow(value);
    }
  }

  // It may have been widened before it was tested.
  llvm::ConstantRange range_at_access(llvm::PHINode& tag) const {
    llvm::ConstantRange range = ranges_.getConstantRange(&tag, &access_, /*UndefAllowed=*/false);
    for (llvm::User* user : tag.users()) {
      if (!llvm::isa<llvm::ZExtInst>(user) || !dominators_.dominates(user, &access_)) continue;
      range = range.intersectWith(
          ranges_.getConstantRange(user, &access_, /*UndefAllowed=*/false).truncate(range.getBitWidth()));
    }
    return range;
  }

  bool visit(Value& value) {
    if (llvm::isa<llvm::UndefValue>(value)) return true;
    if (value.getType()->isIntegerTy() && !value.getType()->isIntegerTy(64)) return false;
    if (const auto* constant = llvm::dyn_cast<llvm::ConstantData>(&value)) {
      target_.is_hidden = true;
      return constant->isNullValue();
    }
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&value))
      return reach(variable->getAddressSpace(), variable->isConstant());
    if (auto* parameter = llvm::dyn_cast<llvm::Argument>(&value)) return visit(*parameter);
    const auto* operation = llvm::dyn_cast<llvm::Operator>(&value);
    switch (operation != nullptr ? operation->getOpcode() : 0) {
      case llvm::Instruction::PtrToInt:
        if (operation->getOperand(0)->getType()->getPointerAddressSpace() != space::generic) return false;
        [[fallthrough]];
      case llvm::Instruction::IntToPtr:
        if (value.getType()->isPointerTy() && value.getType()->getPointerAddressSpace() != space::generic)
          return false;
        target_.is_hidden = true;
        follow(operation->getOperand(0));
        return true;
      case llvm::Instruction::Select:
        follow(operation->getOperand(1));
        follow(operation->getOperand(2));
        return true;
      case llvm::Instruction::PHI:
        for (Value* incoming : llvm::cast<llvm::PHINode>(value).incoming_values()) follow(incoming);
        return true;
      // The host has only global addresses to give.
      case llvm::Instruction::Load:
        target_.is_hidden = true;
        return value.getType()->isPointerTy() && is_constant_parameter(operation->getOperand(0)) &&
               reach(space::global, false);
      default: return false;
    }
  }

  bool visit(llvm::Argument& parameter) {
    llvm::Function& function = *parameter.getParent();
    if (parameter.hasByValAttr() || !parameter.getType()->isPointerTy()) return false;
    if (backend::is_kernel(function))
      return reach(space::global, parameter.hasNoAliasAttr() && parameter.onlyReadsMemory());
    if (!function.hasLocalLinkage() || function.hasNUsesOrMore(most_values)) return false;
    target_.is_hidden = true;
    return llvm::all_of(function.uses(), [&](llvm::Use& use) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
      if (call == nullptr || !call->isCallee(&use) || call->getCalledFunction() != &function) return false;
      follow(call->getArgOperand(parameter.getArgNo()));
      return true;
    });
  }

  bool reach(unsigned space, bool is_read_only) {
    if ((space != space::global && space != space::shared) || target_.space.value_or(space) != space)
      return false;
    target_.space = space;
    target_.is_read_only &= is_read_only;
    return true;
  }

  llvm::Instruction& access_;
  llvm::LazyValueInfo& ranges_;
  const llvm::DominatorTree& dominators_;
  llvm::SmallSetVector<Value*, 8> values_;
  Target target_;
};

struct FindAddressSpaces : llvm::PassInfoMixin<FindAddressSpaces> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    auto& ranges = analyses.getResult<llvm::LazyValueAnalysis>(function);
    const auto& dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
    for (llvm::Instruction& access : llvm::instructions(function)) {
      if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) || access.isAtomic() || access.isVolatile() ||
          llvm::getLoadStoreAddressSpace(&access) != space::generic)
        continue;
      const std::optional<Target> target = Trace(access, ranges, dominators).target();
      if (!target) continue;
      llvm::IRBuilder<> b(&access);
      if (target->is_read_only && target->space == space::global && llvm::isa<llvm::LoadInst>(access))
        access.setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(b.getContext(), {}));
      llvm::Use& pointer = access.getOperandUse(access.getNumOperands() - 1);
      if (target->is_hidden) pointer.set(b.CreateAddrSpaceCast(pointer, b.getPtrTy(*target->space)));
    }
    return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
  }
};

}  // namespace

void schedule_address_spaces(llvm::PassBuilder& builder) {
  name_pass<FindAddressSpaces>(builder, "address-spaces");
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase phase) {
        if (phase == llvm::ThinOrFullLTOPhase::None)
          passes.addPass(llvm::createModuleToFunctionPassAdaptor(FindAddressSpaces()));
      });
}

}  // namespace oxide::llvm_emit
