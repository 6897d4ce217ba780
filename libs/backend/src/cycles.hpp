// Variables whose initial values lead back to themselves. PTX allows them, given an `.extern` declaration
// first, but both backends abort on them. So each such variable is split for the backend into a declaration,
// which everything uses, and a definition that nothing uses, and the two are joined again in the PTX.
#pragma once

#include <llvm/IR/Module.h>

#include <string>

namespace oxide::backend {

/// The variables must have their final names.
void split_cyclic_variables(llvm::Module& module);

std::string join_cyclic_variables(const std::string& ptx);

}  // namespace oxide::backend
