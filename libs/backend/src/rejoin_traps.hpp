#pragma once

#include <llvm/IR/Module.h>

#include "split_warps.hpp"

namespace oxide::backend {

/// Writes a kernel's checks ahead of its loops so that ptxas still takes each warp to be converged.
void rejoin_traps(llvm::Module& module, const Functions& recursing);

}  // namespace oxide::backend
