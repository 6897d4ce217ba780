// The crate in ../runtime: the allocator, the panic report and C's string functions.
#pragma once

#include "rust.hpp"

namespace oxide::frontend {

/// Its metadata, built on first use.
std::filesystem::path ensure_runtime(const Rust& rust, Target target, const std::filesystem::path& sysroot);

}  // namespace oxide::frontend
