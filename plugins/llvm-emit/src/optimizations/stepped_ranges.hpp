// A range with a step divides its length by that step, and then counts its turns beside its index.
#pragma once

#include <llvm/IR/PassManager.h>

namespace oxide::llvm_emit {

/// Makes each loop of `ceil((end - start) / step)` turns compare its index with `end` instead. It leaves the
/// blocks and their edges alone, and says whether it changed anything.
bool compare_with_ends(llvm::Function& function, llvm::FunctionAnalysisManager& analyses);

}  // namespace oxide::llvm_emit
