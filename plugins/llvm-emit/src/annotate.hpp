#pragma once

#include <llvm/IR/Module.h>

namespace oxide::llvm_emit {

/// Tells the optimizer what holds on every GPU and under both backends.
void add_device_facts(llvm::Module& module);

/// Asks for every call to be inlined. Recursive and indirect ones stay.
void force_inlining(llvm::Module& module);

}  // namespace oxide::llvm_emit
