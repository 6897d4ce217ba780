// Which of a graph's stages to run.
#pragma once

#include <string>
#include <vector>

#include "graph/graph.hpp"

namespace oxide::core {

/// Indices into Graph::stages. Each stage's sources are in it, before the stage.
using Plan = std::vector<std::size_t>;

/// The stages with these labels or names, and all that they need; with none, every stage.
Plan plan_until(const Graph& graph, const Names& labels);

/// Every stage that neither launches nor follows one that does.
Plan plan_before_launch(const Graph& graph);

}  // namespace oxide::core
