// What ptx-llc does before and after llc, as two stages, so that another vendor's backend can stand between.
#pragma once

#include <oxide/plugin.hpp>

namespace oxide::ptx_llc {

/// `llvm-prepare`
Stage prepare_stage();

/// `ptx-finish`
Stage finish_stage();

}  // namespace oxide::ptx_llc
