#pragma once

#include <llvm/IR/Module.h>

namespace oxide::ptx_nvvm {

/// LLVM 7 has no `bfloat`. After this such values are only moved, so the writer can call them `i16`.
void lower_bfloat_arithmetic(llvm::Module& module);

}  // namespace oxide::ptx_nvvm
