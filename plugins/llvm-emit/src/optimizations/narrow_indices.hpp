// Computes addresses from their neighbours, and indices in 32 bits where they fit.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_narrow_indices(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
