// The document that `run --json` prints.
#pragma once

#include <string>
#include <vector>

#include "graph/graph.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

std::string json_report(const Graph& graph, const std::vector<Outcome>& outcomes);

/// For a run that could not start or go on.
std::string json_report(int exit_status, const Message& error);

}  // namespace oxide::core
