// Runs a plan in worker processes, and tells the user how it goes.
#pragma once

#include <filesystem>
#include <map>
#include <oxide/support/json.hpp>
#include <vector>

#include "cache/options.hpp"
#include "graph/plan.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

struct RunOptions {
  Environment environment;
  std::filesystem::path out;
  std::size_t jobs = 1;
  /// Only warnings, errors and tools' diagnostics.
  bool quiet = false;
  /// Keep the launches that an earlier run into `out` finished.
  bool resume = false;
  /// History::sweep, for each stage that has one.
  std::map<std::size_t, json::value> sweeps;
  CacheOptions cache;
};

/// Prints all but results to standard error. Returns one outcome for each of the graph's stages.
std::vector<Outcome> run_plan(const Graph& graph, const Plan& plan, const RunOptions& options);

/// To standard output, in the config's order.
void print_results(const std::vector<Outcome>& outcomes);

}  // namespace oxide::core
