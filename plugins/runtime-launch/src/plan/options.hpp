#pragma once

#include <oxide/plugin.hpp>
#include <vector>

namespace oxide::launch {

std::vector<Option> stage_options();

/// The keys of one launch, which are also options of the stage.
std::vector<Option> launch_options();

/// The keys of a buffer.
std::vector<Option> buffer_options();

}  // namespace oxide::launch
