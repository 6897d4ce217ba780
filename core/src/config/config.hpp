// A config as written, with `extends` and `--set` applied, checked for its shape only. The graph gives it
// meaning.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "config/yaml.hpp"

namespace oxide::core {

inline constexpr int config_version = 1;

/// Of options and sources, in all the stages of all variants.
inline constexpr std::size_t max_values_in_all = 4'000'000;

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

/// Bit N stands for the matrix's Nth axis.
using AxisSet = std::uint64_t;
inline AxisSet axis_bit(std::size_t axis) {
  return AxisSet{1} << axis;
}

/// One value of an axis.
struct AxisEntry {
  Node value;
  std::string name;
  Node title;  ///< What spells its name, if other axes change that. Else null.
};

struct Axis {
  std::string name;  ///< A setting's, or STAGE.OPTION.
  Location at;
  Node written;
  std::optional<Node> choice;  ///< What `--set` or an extending config's setting narrows it to.
  std::vector<AxisEntry> entries;
  Names keys;     ///< Of its map entries. They are settings too.
  Names retired;  ///< The entries that `choice` took away.
  bool replaces_another = false;

  bool is_option() const { return name.find('.') != std::string::npos; }
};

/// In a pack: the output of a stage that ran when it was made.
struct Origin {
  std::string stage;  ///< Its id in the pack's history. Empty for any other stage.
  std::string output;
  std::string failure;
};

/// What a stage is in some variants. Only a pack's stages have several.
struct StageCase {
  Node use;
  Node from;
  Node with;
  std::vector<std::size_t> variants;  ///< Indices into PackConfig::variants. Empty for all.
  AxisSet axes = 0;                   ///< Those that its options came from.
  std::vector<AxisSet> source_axes;   ///< The same for each item of `from`.
  Origin origin;
};

struct StageConfig {
  std::string label;
  Location at;
  std::vector<StageCase> cases;
  std::vector<Override> overrides;
};

struct PackConfig {
  std::filesystem::path history;
  std::vector<Names> variants;  ///< Each axis's value in each.
};

struct Config {
  std::filesystem::path folder;
  std::set<std::filesystem::path> files;  ///< It and those that it extends, with links resolved.
  std::vector<Node> settings;
  std::vector<Axis> axes;
  std::vector<Node> exclusions;
  std::vector<StageConfig> stages;
  std::set<std::string> excused;    ///< Settings that need no other use.
  std::set<std::string> mentioned;  ///< The names in its files' references, also in those that were replaced.
  std::shared_ptr<const Source> own_file;
  bool set_changes_axes = false;
  std::optional<PackConfig> pack;
  /// Each variant's stages copy parts of the config, so the limit on one stage is not enough.
  mutable CopyBudget copies{"the stages of all variants", max_values_in_all, 256};
};

Config make_config(const Node& root, const std::vector<Override>& overrides);

/// The config in the form that users write. For a pack, whose history has that: only what `--set` changed.
Node to_node(const Config& config);

}  // namespace oxide::core
