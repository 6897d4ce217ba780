// Lets `--resume` keep the launches that an earlier run into the same folder finished.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "cache/fingerprints.hpp"
#include "run/launch_record.hpp"
#include "run/out_folder.hpp"

namespace oxide::core {

class Resumer {
 public:
  /// Unless `resume`, this run starts afresh: no later one will keep a launch that it was to replace.
  Resumer(const Graph& graph, const Plan& plan, const OutFolder& out, const Environment& environment,
          bool resume);

  /// Call it before each stage starts. If the stage need not run, its folder is back in place.
  std::optional<Outcome> keep(const Stage& stage, const Call& call);

  /// Adds the record to `work`, which is about to become `outcome.folder`.
  void record(const Stage& stage, const Outcome& outcome, const std::filesystem::path& work);

 private:
  struct Started {
    Facts call;
    std::vector<std::filesystem::path> saves;
  };

  Facts look(std::vector<Dependency>& dependencies, const Started& started);
  /// Empty if it can be kept.
  Names objections(LaunchRecord& record, const Started& started, const std::filesystem::path& folder);
  void explain(const Stage& stage, const Names& reasons);

  const OutFolder& out_;
  bool resume_;
  Fingerprints fingerprints_;
  std::map<const Stage*, Started> started_;
  std::set<std::string> reasons_given_;
};

/// One line: how many launches were kept, and how many ran.
std::string describe_resumed(const Graph& graph, const std::vector<Outcome>& outcomes);

}  // namespace oxide::core
