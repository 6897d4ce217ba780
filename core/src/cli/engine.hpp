// What every command starts from: its arguments, the environment and the plugins.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "cli/arguments.hpp"
#include "graph/graph.hpp"
#include "run/run.hpp"

namespace oxide::core {

/// Stages' `check` callbacks rejected the config, or broke down. Their messages have been printed.
class ChecksFailed : public UsageError {
 public:
  ChecksFailed(Message first, int status) : UsageError(std::move(first)), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

class Engine {
 public:
  explicit Engine(Arguments arguments);

  const Arguments& arguments() const { return arguments_; }
  const Environment& environment() const { return environment_; }
  const CacheOptions& cache_options() const { return cache_options_; }
  const Registry& registry() const { return registry_; }

  /// Reads and validates a config, with `overrides` and then each `--set` applied.
  Graph load(const std::filesystem::path& config, std::vector<Override> overrides = {}) const;
  /// The same, but a stage whose plugin is broken gets a `fault`, so that the others can run.
  Graph load_despite_faults(const std::filesystem::path& config, std::vector<Override> overrides = {}) const;

  /// Runs the plan in a temporary folder and, if every stage succeeded, hands the outcomes to `use`. The
  /// folder outlives the call only if a failure or a warning names it. It and `use` return the exit status.
  int run_aside(const Graph& graph, const Plan& plan, bool quiet,
                const std::function<int(const std::vector<Outcome>&)>& use) const;

 private:
  void load_plugins();

  Arguments arguments_;
  Environment environment_;
  CacheOptions cache_options_;
  Registry registry_;
};

std::filesystem::path own_program();

/// Where these lie under the engine's home.
inline constexpr const char* program_path = "bin/oxide-pipeline";
inline constexpr const char* plugins_path = "lib/oxide-pipeline/plugins";
inline constexpr const char* share_path = "share/oxide-pipeline";
/// Under `share_path`: the configs that `doctor` runs.
inline constexpr const char* trials_folder = "doctor";

}  // namespace oxide::core
