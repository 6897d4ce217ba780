#include "config/config.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "config/arithmetic.hpp"
#include "config/scalars.hpp"
#include "config/settings.hpp"

namespace oxide::core {
namespace {

void check_version(const Node& root) {
  const Node* version = root.find("version");
  if (version == nullptr)
    throw UsageError(root.at, "the config has no 'version'", "start it with 'version: 1'");
  if (parse_integer(version->text) == config_version) return;
  throw UsageError(version->at, "this release reads configs of version 1, not " + version->describe(),
                   "write 'version: 1', or use a newer oxide-pipeline");
}

void check_setting_name(const Node& setting) {
  if (is_identifier(setting.key)) return;
  throw UsageError(setting.key_at, quote(setting.key) + " cannot be the name of a setting",
                   "use letters, digits and '_', and do not start with a digit");
}

std::vector<Node> read_settings(const Node* settings) {
  if (settings == nullptr || settings->is_null()) return {};
  if (!settings->is_map()) {
    throw UsageError(settings->at, "'settings' must be a map, not " + settings->describe(),
                     "write one 'name: value' on each line");
  }
  return settings->items;
}

/// A label names a folder, and '.' separates it from an output or option.
void check_label(const Node& stage) {
  const std::string& label = stage.key;
  if (!label.empty() && label.size() <= 100 && label[0] != '-' &&
      is_identifier("_" + replaced(label, "-", "_"))) {
    return;
  }
  throw UsageError(stage.key_at, quote(label) + " cannot be the name of a stage",
                   "use up to 100 letters, digits, '_' and '-', and do not start with '-'");
}

StageConfig read_stage(const Node& stage) {
  check_label(stage);
  const std::string owner = "stage " + quote(stage.key);
  if (!stage.is_map()) {
    throw UsageError(stage.at, owner + " must be a map, not " + stage.describe(),
                     "write '" + stage.key + ": { use: " + (stage.is_scalar() ? stage.text : "NAME") + " }'");
  }
  const Names keys{"use", "from", "with"};
  for (const Node& item : stage.items) {
    if (has(keys, item.key) || !closest(item.key, keys).empty() || !is_identifier(item.key)) continue;
    throw UsageError(item.key_at, owner + " has no key " + quote(item.key),
                     "a stage has 'use', 'from' and 'with'; its options go under 'with'");
  }
  reject_unknown_keys(stage, keys, "key", owner);
  if (stage.find("use") == nullptr) {
    throw UsageError(stage.key_at, owner + " has no 'use'",
                     "add 'use: NAME'; 'oxide-pipeline stages' lists the names");
  }
  const auto part = [&](const char* key) {
    const Node* node = stage.find(key);
    return node != nullptr ? *node : Node{.at = stage.key_at};
  };
  return {
      .label = stage.key, .at = stage.key_at, .use = part("use"), .from = part("from"), .with = part("with")};
}

std::vector<StageConfig> read_stages(const Node& root) {
  const Node* stages = root.find("stages");
  const std::string fix = "under 'stages', write one 'label: { use: NAME }' for each";
  if (stages == nullptr || stages->items.empty()) {
    throw UsageError(stages != nullptr ? stages->at : root.at, "the config has no stages", fix);
  }
  if (!stages->is_map()) throw UsageError(stages->at, "'stages' must be a map, not a list", fix);
  std::vector<StageConfig> all;
  all.reserve(stages->items.size());
  for (const Node& stage : stages->items) all.push_back(read_stage(stage));
  return all;
}

void add_override(Config& config, const Override& change) {
  const std::string& name = change.path.front();
  if (change.path.size() == 1) {
    std::erase_if(config.settings, [&](const Node& setting) { return setting.key == name; });
    config.settings.push_back({.key = name, .key_at = change.value.at});
    config.settings.back().assign(change.value);
    return;
  }
  const auto stage = std::ranges::find(config.stages, name, &StageConfig::label);
  if (stage == config.stages.end()) {
    throw UsageError(change.value.at, "the config has no stage " + quote(name),
                     suggest(name, names_of(config.stages, &StageConfig::label), "stages"));
  }
  stage->overrides.push_back(change);
}

Node& descend(Node& node, const std::string& key, const Location& at) {
  if (node.is_list()) {
    const auto index = parse_integer(key);
    if (index && *index >= 0 && std::cmp_less(*index, node.items.size())) {
      return node.items[static_cast<std::size_t>(*index)];
    }
    throw UsageError(at, "the list has no item " + quote(key),
                     "it has " + std::to_string(node.items.size()) + ", numbered from 0");
  }
  if (node.is_scalar()) {
    throw UsageError(at, "cannot set " + quote(key) + " inside " + node.describe(),
                     "set the whole value instead");
  }
  node.shape = Node::Shape::Map;
  if (Node* item = node.find(key)) return *item;
  return node.items.emplace_back(Node{.at = at, .key = key, .key_at = at});
}

Source command_line(std::string name) {
  return {.name = std::move(name), .folder = std::filesystem::current_path()};
}

}  // namespace

Override parse_override(const std::string& assignment) {
  const auto equals = assignment.find('=');
  Names path;
  std::istringstream names(assignment.substr(0, equals) + ".");
  for (std::string name; std::getline(names, name, '.');) path.push_back(name);
  if (equals == std::string::npos || has(path, "") || path.size() > max_config_depth) {
    throw UsageError("cannot read " + quote("--set " + assignment),
                     "write --set NAME=VALUE or --set STAGE.OPTION=VALUE");
  }
  return {std::move(path), parse_yaml(assignment.substr(equals + 1), command_line("--set " + assignment))};
}

Override literal_override(Names path, const std::string& text, const std::string& origin) {
  const Location at{.source = std::make_shared<const Source>(command_line(origin))};
  return {std::move(path), {.shape = Node::Shape::Scalar, .text = escape_references(text), .at = at}};
}

void apply_override(const Override& change, Node& options) {
  Node* node = &options;
  for (std::size_t i = 1; i < change.path.size(); ++i)
    node = &descend(*node, change.path[i], change.value.at);
  node->assign(change.value);
}

Config make_config(const Node& root, const std::vector<Override>& overrides) {
  if (!root.is_map()) {
    throw UsageError(root.at, "a config must be a map, not " + root.describe(),
                     "start with 'version: 1', then 'stages:'");
  }
  // A later version may have keys that this one lacks, so its number is the better complaint.
  if (root.find("version") != nullptr) check_version(root);
  reject_unknown_keys(root, {"version", "settings", "stages"}, "key", "a config");
  check_version(root);

  Config config{root.at.source->folder, read_settings(root.find("settings")), read_stages(root)};
  for (const Override& change : overrides) add_override(config, change);
  for (const Node& setting : config.settings) check_setting_name(setting);
  return config;
}

}  // namespace oxide::core
