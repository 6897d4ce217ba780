// One branch for a straight run of checks, without those that others imply.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

void schedule_merge_checks(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
