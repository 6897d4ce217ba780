#pragma once

#include <llvm/IR/Module.h>

namespace oxide::backend {

/// Lets ptxas spend registers on a small kernel whose loop has many loads in flight.
void offer_spare_registers(llvm::Module& module);

}  // namespace oxide::backend
