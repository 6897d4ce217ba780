#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

namespace oxide::backend {

/// Inline PTX with no effects, from 32-bit integers to one. No optimizer but ptxas sees into it.
inline llvm::Value* compute_word(llvm::IRBuilder<>& b, const char* ptx,
                                 llvm::ArrayRef<llvm::Value*> operands) {
  const llvm::SmallVector<llvm::Type*> types(operands.size(), b.getInt32Ty());
  std::string constraints = "=r";
  for (std::size_t i = 0; i < operands.size(); ++i) constraints += ",r";
  llvm::CallInst* call = b.CreateCall(
      llvm::InlineAsm::get(llvm::FunctionType::get(b.getInt32Ty(), types, false), ptx, constraints, false),
      operands);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  return call;
}

}  // namespace oxide::backend
