#pragma once

#include <llvm/IR/Module.h>

#include <oxide/arch.hpp>

namespace oxide::backend {

/// Runs a pipeline, written as for `opt -passes`, with NVPTX's cost model but none of its own passes.
void run_passes(llvm::Module& module, const Arch& arch, llvm::StringRef pipeline);

/// O3 without vectorization if `fully`. Otherwise only forced inlining, and dropping what is dead.
void optimize(llvm::Module& module, const Arch& arch, bool fully);

}  // namespace oxide::backend
