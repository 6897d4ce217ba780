#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Module.h>

namespace oxide::backend {

using Functions = llvm::SmallPtrSet<const llvm::Function*, 8>;

/// The functions that reach a recursive one, or one of another module, which may call back.
Functions functions_that_may_recurse(llvm::Module& module);

/// Makes ptxas allow for a warp that comes back from recursion in pieces.
void expect_split_warps(llvm::Module& module, const Functions& recursing);

}  // namespace oxide::backend
