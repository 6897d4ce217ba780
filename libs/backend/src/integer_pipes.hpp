#pragma once

#include <llvm/IR/Module.h>

#include <oxide/arch.hpp>

namespace oxide::backend {

/// In long runs of shifts and logic, moves the additions to the unit that multiplies.
void balance_integer_pipes(llvm::Module& module, const Arch& arch);

}  // namespace oxide::backend
