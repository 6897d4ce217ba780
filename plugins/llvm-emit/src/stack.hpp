#pragma once

#include <llvm/IR/Module.h>

#include <oxide/manifest.hpp>

namespace oxide::llvm_emit {

/// Fills in `frame_bytes` for the kernels of `described`, and `dynamic_stack` where a user's pass made that
/// true.
void record_frames(llvm::Module& module, manifest::Manifest& described);

}  // namespace oxide::llvm_emit
