// Makes `sum + (condition ? term : 0)` a multiply-add, in a loop with many conditions that never change.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_masked_sums(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
