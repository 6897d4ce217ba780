// What a stage that gathers is told of the whole sweep, so that its shards' results can be put together.
#pragma once

#include <map>
#include <optional>
#include <oxide/support/json.hpp>

#include "graph/shard.hpp"

namespace oxide::core {

/// History::sweep for each planned stage that gathers. The graph has not been narrowed yet.
std::map<std::size_t, json::value> describe_sweeps(const Graph& graph, const Plan& plan, const Deal& deal,
                                                   const std::optional<Shard>& shard);

}  // namespace oxide::core
