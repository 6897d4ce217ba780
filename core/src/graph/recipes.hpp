// Resolves each stage's `use`, `with` and `from` in each variant.
#pragma once

#include "graph/sweep.hpp"
#include "plugins/registry.hpp"

namespace oxide::core {

/// Fills in all but SweptStage::instance_of. Throws a UsageError at the first thing wrong.
Sweep resolve_stages(const Config& config, const Registry& registry);

}  // namespace oxide::core
