#pragma once

#include <llvm/IR/Module.h>

#include <filesystem>

namespace oxide::llvm_emit {

/// Fills in `frame_bytes` for the kernels in the manifest at `path`.
void record_frames(llvm::Module& module, const std::filesystem::path& path);

}  // namespace oxide::llvm_emit
