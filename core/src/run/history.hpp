// Keeps the record of a run's stages, for those that ask what came before them.
#pragma once

#include <filesystem>
#include <map>
#include <oxide/history.hpp>
#include <vector>

#include "graph/graph.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

class Historian {
 public:
  explicit Historian(const Graph& graph) : graph_(graph), ended_(graph.stages.size()) {}

  void note(std::size_t stage, const Outcome& outcome) { ended_[stage] = outcome; }

  /// Of every stage that this one depends on. They have all ended.
  history::History before(std::size_t stage);

 private:
  history::Stage record(std::size_t index);

  const Graph& graph_;
  std::vector<Outcome> ended_;
  std::map<std::filesystem::path, std::string> plugin_digests_;
};

json::value to_json(const OptionValue& value);
json::value to_json(const Node& node);

}  // namespace oxide::core
