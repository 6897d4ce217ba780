// Exact replacements for operations that a backend lacks or gets wrong.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace oxide::backend {

/// Expands `frem`, division and float conversions wider than 64 bits, and each scalar intrinsic that is not
/// `native`, until only native ones and those with no expansion are left. The result may call libdevice.
void expand_operations(llvm::Module& module, llvm::function_ref<bool(const llvm::IntrinsicInst&)> native);

/// Turns memcpy, memmove and memset into loads and stores as wide as their alignment allows.
void expand_memory_intrinsics(llvm::Module& module);

}  // namespace oxide::backend
