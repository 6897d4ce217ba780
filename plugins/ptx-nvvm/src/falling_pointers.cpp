#include "falling_pointers.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <oxide/backend/module.hpp>

namespace oxide::ptx_nvvm {
namespace {

// A helper's parameter may turn out to be a local, once libNVVM inlines it.
bool may_be_local(const llvm::Value* object) {
  if (const auto* parameter = llvm::dyn_cast<llvm::Argument>(object))
    return parameter->hasByValAttr() || !backend::is_kernel(*parameter->getParent());
  return !llvm::isa<llvm::Constant>(object);
}

bool is_carried_by_a_loop(const llvm::Value* pointer) {
  const llvm::Value* start = llvm::getUnderlyingObject(pointer, 0);
  if (!llvm::isa<llvm::PHINode, llvm::SelectInst>(start)) return false;
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(start, objects, nullptr, 0);
  return llvm::any_of(objects, may_be_local);
}

}  // namespace

llvm::SetVector<llvm::Use*> steps_of_falling_pointers(llvm::Function& function) {
  llvm::SetVector<llvm::Use*> steps;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
    if (address == nullptr || address->getNumIndices() == 0) continue;
    llvm::Use& index = *address->idx_begin();
    const auto* step = llvm::dyn_cast<llvm::ConstantInt>(index);
    if (step != nullptr && step->isNegative() && is_carried_by_a_loop(address)) steps.insert(&index);
  }
  return steps;
}

}  // namespace oxide::ptx_nvvm
