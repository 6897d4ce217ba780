#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

/// Marks a kernel's `&T` parameters `noalias readonly`, where it provably only reads through them.
void schedule_read_only_parameters(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
