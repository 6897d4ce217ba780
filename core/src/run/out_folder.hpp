// The folder that `--out` names:
//
//   LABEL/               the outputs of a stage of the latest run
//   LABEL.stale/         those of an earlier run, until the stage succeeds again
//   LABEL.kept/          files that someone else put in either
//   .oxide-work/LABEL/   a stage's work folder, which stays there if the stage fails
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "graph/plan.hpp"
#include "run/descriptor.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

class OutFolder {
 public:
  /// Waits for any other run that uses the folder, then marks earlier outputs as stale. Throws a UsageError
  /// if the plan would displace a file that it reads or that is not ours.
  OutFolder(const std::filesystem::path& root, const Graph& graph, const Plan& plan);
  OutFolder(const OutFolder&) = delete;
  OutFolder& operator=(const OutFolder&) = delete;
  ~OutFolder();

  /// Returns the stage's empty work folder.
  std::filesystem::path begin(const std::string& label) const;

  /// Puts the work folder in its final place, and rewrites the outcome's paths to match. Throws
  /// std::runtime_error if what the stage published is not there. `finish` may add to the work folder, once
  /// the outcome is rewritten.
  void commit(const Stage& stage, Outcome& outcome,
              const std::function<void(const std::filesystem::path& work)>& finish) const;

  std::filesystem::path stale_folder(const std::string& label) const;
  /// Makes the stale outputs this run's, in place of the work folder. Returns where they now are.
  std::filesystem::path bring_back(const std::string& label) const;

  /// Keeps a failed stage's work folder where it is, unless it is empty and no message names it.
  void keep(const std::string& label, Outcome& outcome) const;

 private:
  std::filesystem::path work_folder(const std::string& label) const;
  void reject_conflicts(const Graph& graph, const Plan& plan) const;
  void mark_stale(const Graph& graph, const Plan& plan) const;

  std::filesystem::path root_;
  Descriptor lock_;
};

std::filesystem::path manifest_beside(const std::filesystem::path& payload);

}  // namespace oxide::core
