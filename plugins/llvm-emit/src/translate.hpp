#pragma once

#include <llvm/IR/Module.h>

#include <filesystem>
#include <memory>

namespace oxide::llvm_emit {

/// Reads MLIR in the `llvm` and `nvvm` dialects. Its locations become line tables.
std::unique_ptr<llvm::Module> translate(const std::filesystem::path& path, llvm::LLVMContext& llvm_context);

}  // namespace oxide::llvm_emit
