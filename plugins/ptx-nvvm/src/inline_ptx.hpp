#pragma once

#include <llvm/IR/IRBuilder.h>

namespace oxide::ptx_nvvm {

/// One instruction, written as in intrinsic_table.hpp, that only computes `result` from `arguments`.
llvm::Value* compute_in_ptx(llvm::IRBuilder<>& builder, const std::string& instruction, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments);

/// Replaces each intrinsic of the table by its instruction, with the intrinsic's effects and convergence.
void lower_intrinsics(llvm::Module& module);

}  // namespace oxide::ptx_nvvm
