// A lone source file: a `no_std` crate that may use `alloc` and `cuda_device`.
#pragma once

#include "rust.hpp"

namespace oxide::frontend {

/// Returns the path of the MIR file. Runs cargo only to fill the cache.
std::filesystem::path export_lone_file(const Rust& rust, const Settings& settings,
                                       const std::filesystem::path& file);

}  // namespace oxide::frontend
