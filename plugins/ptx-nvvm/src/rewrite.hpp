#pragma once

#include <llvm/IR/Module.h>

namespace oxide::ptx_nvvm {

/// Reduces an LLVM 22 module to the operations that libNVVM is known to compile correctly.
/// Throws on an intrinsic that is neither on that list nor has an expansion.
void rewrite(llvm::Module& module);

}  // namespace oxide::ptx_nvvm
