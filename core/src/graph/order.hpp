#pragma once

#include <vector>

#include "graph/graph.hpp"

namespace oxide::core {

/// Sources first, and otherwise the config's order. A cycle is a UsageError that gives its whole path.
std::vector<std::size_t> order_stages(const Graph& graph);

}  // namespace oxide::core
