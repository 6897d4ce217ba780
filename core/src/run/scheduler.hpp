// Decides when each stage of a plan starts. A Runner does the rest.
#pragma once

#include <utility>
#include <vector>

#include "graph/plan.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

class Runner {
 public:
  virtual ~Runner() = default;

  virtual void start(std::size_t stage, std::vector<Input> inputs) = 0;
  /// Blocks until one of the started stages ends.
  virtual std::pair<std::size_t, Outcome> wait() = 0;
  /// Tells of a stage that will never start, for want of an input.
  virtual void abandon(std::size_t stage, const Outcome& outcome) = 0;
};

/// Runs at most `jobs` stages at once. Returns one outcome for each of the graph's stages.
std::vector<Outcome> schedule(const Graph& graph, const Plan& plan, std::size_t jobs, Runner& runner);

}  // namespace oxide::core
