#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Module.h>

namespace oxide::backend {

/// The functions that reach a recursive one, or one of another module, which may call back.
llvm::SmallPtrSet<const llvm::Function*, 8> functions_that_may_recurse(llvm::Module& module);

/// Makes ptxas allow for a warp that comes back from recursion in pieces.
void expect_split_warps(llvm::Module& module);

}  // namespace oxide::backend
