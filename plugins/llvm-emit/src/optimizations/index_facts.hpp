// Tells LLVM what launch bounds and passed checks say about the index of a thread.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_index_facts(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
