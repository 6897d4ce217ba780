#pragma once

#include <llvm/IR/Module.h>

#include <filesystem>

namespace oxide::llvm_emit {

/// Fills in `large_frame_bytes` for the kernels in the manifest at `path`.
void record_large_frames(llvm::Module& module, const std::filesystem::path& path);

}  // namespace oxide::llvm_emit
