#pragma once

#include <llvm/IR/IRBuilder.h>

namespace oxide::ptx_nvvm {

/// A value as scalars of 32 or 64 bits.
using Pieces = llvm::SmallVector<llvm::Value*>;

Pieces take_apart(llvm::IRBuilder<>& builder, llvm::Value* value);
llvm::Value* put_together(llvm::IRBuilder<>& builder, llvm::ArrayRef<llvm::Value*> pieces, llvm::Type* type);

/// libNVVM fails on odd integers and some aggregates as arguments and results, so these travel as pieces.
/// The new signature follows from the old one alone, which keeps indirect calls right. Kernels keep theirs.
void simplify_signatures(llvm::Module& module);

}  // namespace oxide::ptx_nvvm
