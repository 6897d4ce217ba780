#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

/// Tells the backends which accesses are global or shared, and which are read-only, where they would not see
/// it.
void schedule_address_spaces(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
