// The config of a pack, and the files that it needs.
#pragma once

#include <oxide/history.hpp>
#include <set>
#include <string>
#include <vector>

#include "cli/packed_files.hpp"
#include "graph/plan.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

inline constexpr const char* packed_history_file = "history.json";

struct PackedConfig {
  std::string yaml;
  history::History history;
  std::set<std::string> stage_types;
  PackedFiles files;
};

/// The stages that are not in `ran`, with their settings resolved and their paths made relative. Each
/// artifact that they take from one that ran comes from a `file` stage. config/packed.cpp reads it.
PackedConfig pack_config(const Graph& graph, const Plan& ran, const std::vector<Outcome>& outcomes);

}  // namespace oxide::core
