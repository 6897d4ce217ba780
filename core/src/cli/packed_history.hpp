// The record that a pack keeps of the stages that ran when it was made.
#pragma once

#include <oxide/history.hpp>

#include "cli/packed_files.hpp"
#include "graph/plan.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

/// It has no home paths. `files` gains the outputs that the other stages may ask their history for.
history::History pack_history(const Graph& graph, const Plan& ran, const std::vector<Outcome>& outcomes,
                              PackedFiles& files);

/// With paths made relative to the config's folder, or else to `~`.
std::string without_places(std::string text, const Graph& graph);

}  // namespace oxide::core
