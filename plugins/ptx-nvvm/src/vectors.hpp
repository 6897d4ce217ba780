#pragma once

#include <llvm/IR/Module.h>

namespace oxide::ptx_nvvm {

/// Expands the vector intrinsics that LLVM's scalarizer leaves: reductions, masked accesses and `clmul`.
void expand_vector_intrinsics(llvm::Module& module);

}  // namespace oxide::ptx_nvvm
