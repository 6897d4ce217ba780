// The config of a pack, and the files that it needs.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/plan.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

struct PackedConfig {
  std::string yaml;
  std::set<std::string> stage_types;
  /// From a path in the pack to the file or folder to copy there.
  std::map<std::filesystem::path, std::filesystem::path> files;
};

/// The stages that are not in `ran`, with their settings resolved and their paths made relative. Each
/// artifact that they take from one that ran comes from a `file` stage.
PackedConfig pack_config(const Graph& graph, const Plan& ran, const std::vector<Outcome>& outcomes);

}  // namespace oxide::core
