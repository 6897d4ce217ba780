#include "fixed_addresses.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

#include <oxide/backend/module.hpp>

namespace oxide::ptx_llc {
namespace {

using llvm::Value;
namespace space = backend::space;

// A generic pointer that is only a number.
bool is_fixed_address(const Value* value) {
  const llvm::Type* type = value->getType();
  if (!llvm::isa<llvm::Constant>(value) || !type->isPointerTy() ||
      type->getPointerAddressSpace() != space::generic)
    return false;
  return !llvm::isa<llvm::GlobalValue, llvm::UndefValue>(llvm::getUnderlyingObject(value, /*MaxLookup=*/0));
}

// Global addresses are generic ones as they stand. The other spaces are windows, which hold no fixed address.
bool is_in_window(const Value* object) {
  const unsigned declared = object->getType()->getPointerAddressSpace();
  if (declared != space::generic) return declared != space::global;
  const auto* argument = llvm::dyn_cast<llvm::Argument>(object);
  return llvm::isa<llvm::AllocaInst>(object) || (argument != nullptr && argument->hasByValAttr());
}

// A choice among constants alone takes the space of whatever it meets later.
bool may_move_to_window(const llvm::Instruction& instruction) {
  llvm::SmallVector<const Value*> objects;
  for (const Value* operand : instruction.operand_values()) {
    if (operand->getType()->isPointerTy())
      llvm::getUnderlyingObjects(operand, objects, nullptr, /*MaxLookup=*/0);
  }
  return llvm::any_of(objects, is_in_window) || llvm::all_of(objects, [](const Value* object) {
           return is_fixed_address(object) || llvm::isa<llvm::UndefValue>(object);
         });
}

// llc cannot see through it, and ptxas removes it.
Value* opaque_copy(llvm::Function& function, Value* address) {
  llvm::IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  auto* type = llvm::FunctionType::get(address->getType(), {builder.getInt64Ty()}, false);
  llvm::CallInst* copy = builder.CreateCall(llvm::InlineAsm::get(type, "mov.b64 $0, $1;", "=l,l", false),
                                            {builder.CreatePtrToInt(address, builder.getInt64Ty())});
  copy->setDoesNotAccessMemory();
  copy->setDoesNotThrow();
  return copy;
}

}  // namespace

void hide_fixed_addresses(llvm::Module& module) {
  std::vector<llvm::Instruction*> exposed = backend::instructions_of(module);
  llvm::erase_if(exposed, [](const llvm::Instruction* each) {
    return !llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::ICmpInst>(each) ||
           llvm::none_of(each->operand_values(), is_fixed_address) || !may_move_to_window(*each);
  });
  for (llvm::Instruction* instruction : exposed) {
    for (Value* operand : instruction->operand_values()) {
      if (is_fixed_address(operand))
        instruction->replaceUsesOfWith(operand, opaque_copy(*instruction->getFunction(), operand));
    }
  }
}

}  // namespace oxide::ptx_llc
