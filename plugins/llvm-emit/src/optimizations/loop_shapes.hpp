// Makes plain counted loops of those that come from iterators.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_loop_shapes(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
