// A kernel crate: a Cargo package with a library target.
#pragma once

#include "export.hpp"

namespace oxide::frontend {

/// `test_root`, if not empty, is built with `--test` against the crate.
Exported export_kernel_crate(const Rust& rust, const Settings& settings,
                             const std::filesystem::path& manifest, const Arguments& build_args,
                             const std::filesystem::path& test_root);

}  // namespace oxide::frontend
