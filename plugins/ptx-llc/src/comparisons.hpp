#pragma once

#include <llvm/IR/Module.h>

namespace oxide::ptx_llc {

/// Keeps llc from making `i < min(a, b)` of `i < a && i < b`. In 64 bits a minimum takes four instructions,
/// and a comparison two.
void keep_comparisons_apart(llvm::Module& module);

}  // namespace oxide::ptx_llc
