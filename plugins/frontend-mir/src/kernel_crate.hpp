// A kernel crate: a Cargo package with a library target.
#pragma once

#include "rust.hpp"

namespace oxide::frontend {

/// Returns the path of the MIR file.
std::filesystem::path export_kernel_crate(const Rust& rust, const Settings& settings,
                                          const std::filesystem::path& manifest, const Arguments& build_args);

}  // namespace oxide::frontend
