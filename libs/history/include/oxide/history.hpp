// The engine's record of the stages that ran before a stage. docs/plugins.md has the JSON form.
#pragma once

#include <filesystem>
#include <oxide/support/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::history {

struct Output {
  std::string name;
  std::string kind;
  std::string sha256;
  std::filesystem::path path;  ///< Empty if it is not on this machine.
};

struct Tool {
  std::string path;
  std::string version;
  std::string sha256;
};

/// One input: `output` of the stage whose id is `stage`.
struct Source {
  std::string stage;
  std::string output;
};

struct Stage {
  std::string id;
  std::string label;  ///< As the config writes it. The variants of a stage share it.
  std::string use;
  json::object variant;
  json::object options;
  std::vector<Source> from;
  std::string status;
  double seconds = 0;   ///< If it was reused, those of the run that made it.
  bool reused = false;  ///< Whether its outputs are those of an earlier run.
  std::string plugin_sha256;
  std::vector<Tool> tools;
  std::vector<Output> outputs;

  const Output* find(std::string_view kind) const;
};

struct History {
  std::string engine;         ///< Its version.
  json::value config;         ///< With `extends` and `--set` applied, and its matrix not expanded.
  std::vector<Stage> stages;  ///< Each after its sources.
  /// For a stage that gathers rows: the sweep's identity, all of its rows, and this run's shard. Else null.
  json::value sweep;

  const Stage* find(std::string_view id) const;
  /// That stage and all that it depends on, sources first.
  std::vector<const Stage*> lineage(std::string_view id) const;
  /// The last output of that kind in the lineage, or null.
  const Output* nearest(std::string_view id, std::string_view kind) const;
};

json::object to_json(const Stage& stage);
Stage stage_from_json(const json::value& value);

/// These throw oxide::Error naming the file. A relative path in it is relative to its folder.
History read(const std::filesystem::path& path);
void write(const std::filesystem::path& path, const History& history);

}  // namespace oxide::history
