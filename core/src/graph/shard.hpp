// One share of a sweep's rows.
#pragma once

#include <string>
#include <vector>

#include "graph/plan.hpp"

namespace oxide::core {

/// `index` counts from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;

  /// "2-of-8"
  std::string name() const;
};

/// Reads `I/N`. Throws a UsageError.
Shard parse_shard(const std::string& text);

/// Who runs what. A row is a stage whose outputs are gathered, or not taken at all. Rows that share a launch
/// stay together, so that nothing is measured twice.
class Deal {
 public:
  Deal(const Graph& graph, std::size_t shards);

  /// Whether it takes rows of every variant, and so can do with some of them.
  bool gathers(std::size_t stage) const { return gathers_[stage]; }
  /// The shard that has this row; 0 if the stage is not a row.
  std::size_t shard_of(std::size_t stage) const { return shards_[stage]; }

  /// Takes other shards' rows from the inputs of the stages that gather, and returns what is left of `plan`.
  Plan narrow(Graph& graph, Plan plan, std::size_t shard) const;

 private:
  std::vector<bool> gathers_;
  std::vector<bool> sums_up_;  ///< It gathers, or follows a stage that does.
  std::vector<std::size_t> shards_;
};

}  // namespace oxide::core
