// Has each thread fetch into the L2 cache what a later block will read.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_prefetch_streams(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
