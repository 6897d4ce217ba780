// Tests the indices that a loop loads, as in `x[columns[j]]`, once it has ended.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_gather_checks(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
