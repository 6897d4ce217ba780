// Cargo judges a build script's inputs by their time stamps alone, so it misses a file replaced with an older
// one.
#pragma once

#include "dep_info.hpp"

namespace oxide::frontend {

/// Makes cargo forget each script whose inputs differ from those that it last ran on, and says whether there
/// was one. Call it after every build.
bool forget_stale_scripts(const BuildInputs& inputs);

}  // namespace oxide::frontend
