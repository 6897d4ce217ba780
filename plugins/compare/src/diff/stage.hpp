#pragma once

#include <oxide/plugin.hpp>

namespace oxide::compare {

/// What `oxide-pipeline diff` runs.
Stage diff_stage();

}  // namespace oxide::compare
