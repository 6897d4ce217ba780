#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

/// Keeps constant tables and by-value parameters out of local memory, although they are indexed at run time.
void schedule_local_copies(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
