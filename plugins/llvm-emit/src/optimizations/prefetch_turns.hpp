// Threads that meet in every turn of a loop wait for their loads together, and nothing hides that wait.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_prefetch_turns(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
