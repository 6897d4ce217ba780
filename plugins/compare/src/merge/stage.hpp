#pragma once

#include <oxide/plugin.hpp>

namespace oxide::compare {

/// What `oxide-pipeline merge` runs.
Stage merge_stage();

}  // namespace oxide::compare
