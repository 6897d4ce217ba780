// Each function builds a replacement at the builder's position, or builds nothing and returns null if it has
// none. A replacement may use simpler operations that need expanding in turn.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

namespace oxide::backend {

llvm::Value* expand_integer_intrinsic(llvm::IRBuilder<>& builder, llvm::IntrinsicInst& call);
llvm::Value* expand_float_intrinsic(llvm::IRBuilder<>& builder, llvm::IntrinsicInst& call);

/// `frem`, and conversions to and from integers of 65 to 128 bits.
llvm::Value* expand_float_instruction(llvm::IRBuilder<>& builder, llvm::Instruction& instruction);

}  // namespace oxide::backend
