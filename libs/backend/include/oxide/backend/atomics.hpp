#pragma once

#include <llvm/IR/Module.h>

namespace oxide::backend {

/// Turns atomics and fences into inline PTX, because both backends drop their ordering and scope.
/// Run it after inlining, which is what reveals the memory that each one touches.
void lower_atomics(llvm::Module& module);

}  // namespace oxide::backend
