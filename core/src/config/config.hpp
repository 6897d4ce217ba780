// A config as written, checked for its shape only. The graph gives it meaning.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "config/yaml.hpp"

namespace oxide::core {

inline constexpr int config_version = 1;

/// One `--set`. A path of one name is a setting; a longer one is a stage, an option, and keys within it.
struct Override {
  Names path;
  Node value;
};

/// Reads `NAME=YAML`. Paths in it are relative to the current folder.
Override parse_override(const std::string& assignment);

/// An override whose value is exactly `text`. Messages call it `origin`.
Override literal_override(Names path, const std::string& text, const std::string& origin);

/// Puts the override's value into a stage's options, making maps on the way as needed.
void apply_override(const Override& change, Node& options);

struct StageConfig {
  std::string label;
  Location at;
  Node use;
  Node from;
  Node with;
  std::vector<Override> overrides;
};

struct Config {
  std::filesystem::path folder;
  std::vector<Node> settings;
  std::vector<StageConfig> stages;
};

Config make_config(const Node& root, const std::vector<Override>& overrides);

}  // namespace oxide::core
