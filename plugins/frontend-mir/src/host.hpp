// Single-source programs: the toolchain that compiles them, and the export of their kernels.
#pragma once

#include "export.hpp"

namespace oxide::frontend {

/// The stage host-toolchain.
Stage host_toolchain_stage();

/// Whether `source` is named like a recorded rustc invocation.
bool is_invocation(const std::filesystem::path& source);

/// Analyses the crate of `invocation` again. `kernels_of` is empty for that crate's own module.
Exported export_program(const Rust& rust, const Arch& arch, const std::filesystem::path& invocation,
                        const std::string& kernels_of);

}  // namespace oxide::frontend
