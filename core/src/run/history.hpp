// Keeps the record of a run's stages, for those that ask what came before them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <oxide/history.hpp>
#include <vector>

#include "graph/plan.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

class Historian {
 public:
  explicit Historian(const Graph& graph);

  void note(std::size_t stage, const Outcome& outcome) { ended_[stage] = outcome; }

  /// Of every stage that this one depends on. They have all ended.
  history::History before(std::size_t stage);

  /// Of these stages. In a pack, what ran when it was made takes the place of the stages that stand for it.
  history::History of(const Plan& stages);

 private:
  history::Stage record(std::size_t index);

  const Graph& graph_;
  std::vector<Outcome> ended_;
  std::vector<std::size_t> positions_;  ///< Of each stage in the graph's order.
  std::optional<history::History> packed_;
  std::map<std::filesystem::path, std::string> plugin_digests_;
};

json::value to_json(const OptionValue& value);
json::value to_json(const Node& node);

}  // namespace oxide::core
