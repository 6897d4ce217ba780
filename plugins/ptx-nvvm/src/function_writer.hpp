#pragma once

#include <llvm/IR/Function.h>

#include <string>

#include "metadata.hpp"
#include "module_writer.hpp"

namespace oxide::ptx_nvvm {

/// A definition or a declaration, in LLVM 7's syntax.
std::string write_function(const llvm::Function& function, const Dialect& dialect, Metadata& metadata);

}  // namespace oxide::ptx_nvvm
