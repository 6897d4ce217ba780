// Takes bounds checks out of loops, by proving ahead of a loop that they pass in all its turns.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_loop_checks(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
