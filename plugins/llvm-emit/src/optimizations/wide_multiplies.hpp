// Asks for `mul.wide` by name, for a 64-bit product of 32-bit values.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_wide_multiplies(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
