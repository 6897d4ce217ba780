// Keeps a run from writing over a file that it also reads or writes.
#pragma once

#include "graph/graph.hpp"

namespace oxide::core {

/// Throws a UsageError if a path to write is the config, a path to read, or another path to write.
void check_written_paths(const Graph& graph);

}  // namespace oxide::core
