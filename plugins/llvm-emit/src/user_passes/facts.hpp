// What the optimizer inferred about a function may be false once a plugin's pass has added to it. Few such
// passes correct it, and the backends would then drop or move their writes.
#pragma once

#include <llvm/IR/Module.h>

namespace oxide::llvm_emit {

/// Drops what is known of the effects of `changed` and of all that call them. A kernel's read-only parameters
/// stay so if they are still only read.
void forget_facts(llvm::ArrayRef<llvm::Function*> changed);

}  // namespace oxide::llvm_emit
