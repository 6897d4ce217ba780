// Names, for the stage cache, what rustc and cargo read.
#pragma once

#include "cargo.hpp"
#include "dep_info.hpp"

namespace oxide::frontend {

/// What rustc listed in `dep_info_file`, for a crate that it compiled from our current folder.
void depend_on_compilation(const Rust& rust, const std::filesystem::path& dep_info_file);

/// What a finished build read, and whatever would change it by appearing.
void depend_on_build(const Rust& rust, const CargoBuild& build, const std::filesystem::path& workspace,
                     const BuildInputs& inputs);

}  // namespace oxide::frontend
