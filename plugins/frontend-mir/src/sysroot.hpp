// Rust's own library, rebuilt with all its MIR: the stock one has none for functions that are not generic.
#pragma once

#include "rust.hpp"

namespace oxide::frontend {

/// Where the sysroot for `target` is, or will be.
std::filesystem::path sysroot_path(const Rust& rust, Target target);

/// The same, after building it if this is its first use.
std::filesystem::path ensure_sysroot(const Rust& rust, Target target);

}  // namespace oxide::frontend
