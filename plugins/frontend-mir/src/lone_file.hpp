// A lone source file: a `no_std` crate that may use `alloc` and `cuda_device`.
#pragma once

#include "export.hpp"

namespace oxide::frontend {

/// Runs cargo only to fill the cache.
Exported export_lone_file(const Rust& rust, const Settings& settings, const std::filesystem::path& file);

}  // namespace oxide::frontend
