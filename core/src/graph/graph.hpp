// A config with its meaning worked out: each stage's type, checked options and sources.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "config/config.hpp"
#include "graph/sweep.hpp"
#include "plugins/call.hpp"
#include "plugins/registry.hpp"

namespace oxide::core {

struct Edge {
  std::string label;      ///< What the stage that takes it calls it.
  std::size_t stage = 0;  ///< An index into Graph::stages.
  std::string output;
  std::string kind;
  Location at;
  OptionValue variant;  ///< A map of the axes that its stage gathers, if any.
  OptionValue options;  ///< Its stage's options in that variant, for a contestant; else empty.
};

struct Stage {
  std::string label;    ///< Unique in the graph, and a folder's name. In a sweep it spells the variant too.
  std::string name;     ///< As the config writes it, and as the plugin is told.
  OptionValue variant;  ///< A map from the axes that it depends on to their values.
  Location at;
  const StageType* type = nullptr;
  OptionValue options;
  std::vector<Edge> inputs;
  std::filesystem::path config_dir;  ///< Of the file that wrote it, which `extends` may have brought in.
  Origin origin;
  AxisSet axes = 0;              ///< Those in `variant`.
  std::optional<Message> fault;  ///< Why its plugin cannot run it.
  bool check_failed = false;     ///< Whether the fault is an error that its `check` has reported.

  /// Its id in histories.
  const std::string& id() const { return origin.stage.empty() ? label : origin.stage; }
  /// Its options, then the different ones of its contestants.
  std::vector<const OptionValue*> all_options() const;

  std::string kind_of(const OutputType& output) const;
  std::optional<double> timeout() const;
};

struct Graph {
  std::filesystem::path config_dir;
  Node config;                     ///< As reports quote it.
  std::vector<Stage> stages;       ///< In the config's order.
  std::vector<std::size_t> order;  ///< Each stage comes after its sources.
  Sweep sweep;
  std::set<std::filesystem::path> config_files;
  std::filesystem::path packed_history;  ///< In a pack, the record of the stages that ran when it was made.
};

/// Throws a UsageError at the first thing wrong. The graph borrows from the registry.
Graph build_graph(const Config& config, const Registry& registry);

/// Every input and output path among the options, at any depth.
std::vector<const OptionValue*> paths_in(const OptionValue& options);
/// The same in all_options().
std::vector<const OptionValue*> paths_in(const Stage& stage);

std::string kind_of(const OutputType& output, const OptionValue& options);

}  // namespace oxide::core
