// Each stage's `from`.
#pragma once

#include <vector>

#include "graph/graph.hpp"

namespace oxide::core {

/// Fills in the stages' inputs. `sources` holds each stage's expanded `from`.
void connect_stages(Graph& graph, const std::vector<Node>& sources);

/// Throws a UsageError if a stage is given a kind of artifact that it does not take.
void check_kinds(const Graph& graph, const Registry& registry);

}  // namespace oxide::core
