// Each stage's `from`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "graph/graph.hpp"

namespace oxide::core {

/// From a name to its index in Sweep::stages.
using StageIndices = std::map<std::string, std::size_t>;

/// Reads an expanded `from` of a stage that has this type.
std::vector<Link> read_links(const Sweep& sweep, const StageIndices& indices, const SweptStage& stage,
                             const StageType& type, const Node& from);

/// The edge that a link makes to `source`, an index into Graph::stages. Throws a UsageError if that has no
/// such output, or if `consumer` does not take its kind.
Edge connect(const Graph& graph, const Stage& consumer, const Link& link, std::size_t source,
             const Registry& registry);

}  // namespace oxide::core
