// Makes a graph's stages from a sweep: variants share those that are equal, and some gather several.
#pragma once

#include "graph/graph.hpp"

namespace oxide::core {

/// Fills in `stages` and `order` from `sweep`, and the sweep's `instance_of`.
void instantiate(Graph& graph, const Registry& registry);

}  // namespace oxide::core
