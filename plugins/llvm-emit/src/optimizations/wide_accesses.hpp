#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

/// Joins a thread's loads or stores of neighbouring elements, if need be after a test of their alignment.
void schedule_wide_accesses(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
