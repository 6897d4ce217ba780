#include "config/config.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "config/arithmetic.hpp"
#include "config/axes.hpp"
#include "config/layers.hpp"
#include "config/scalars.hpp"
#include "config/settings.hpp"

namespace oxide::core {
namespace {

void check_setting_name(const Node& setting) {
  if (is_identifier(setting.key)) return;
  throw UsageError(setting.key_at, quote(setting.key) + " cannot be the name of a setting",
                   "use letters, digits and '_', and do not start with a digit");
}

void check_stages(const Config& config, const Node& root) {
  if (config.stages.empty()) {
    const Node* stages = root.find("stages");
    throw UsageError(stages != nullptr ? stages->at : root.at, "the config has no stages",
                     "under 'stages', write one 'label: { use: NAME }' for each");
  }
  for (const StageConfig& stage : config.stages) {
    if (!stage.cases.front().use.is_null()) continue;
    const std::string meant = root.find("extends") == nullptr ? "" : closest(stage.label, [&] {
      Names others = names_of(config.stages, &StageConfig::label);
      std::erase(others, stage.label);
      return others;
    }());
    throw UsageError(stage.at, "stage " + quote(stage.label) + " has no 'use'",
                     meant.empty() ? "add 'use: NAME'; 'oxide-pipeline stages' lists the names"
                                   : "did you mean to change " + quote(meant) + "?");
  }
}

/// Returns false if the override is for the map entries of an axis, which are not known yet.
bool add_override(Config& config, const Override& change) {
  const Names axes = names_of(config.axes, &Axis::name);
  const std::string& name = change.path.front();
  Node named{.key = join(change.path, "."), .key_at = change.value.at};
  named.assign(change.value);
  const auto stage = std::ranges::find(config.stages, name, &StageConfig::label);
  if (change.path.size() == 1 || has(axes, named.key)) {
    put_setting(config, named);
    return has(axes, named.key);
  }
  if (stage != config.stages.end()) {
    stage->overrides.push_back(change);
    return true;
  }
  if (name == "matrix" && !config.pack) {
    named.key.erase(0, name.size() + 1);
    put_axis(config, named);
    return true;
  }
  if (has(axes, name) && !config.pack) return false;
  throw UsageError(change.value.at, "the config has no stage " + quote(name),
                   suggest(name, names_of(config.stages, &StageConfig::label), "stages"));
}

Node keyed(const std::string& key, Node node) {
  node.key = key;
  return node;
}

Node stage_node(const StageConfig& stage) {
  const StageCase& written = stage.cases.front();
  Node with = keyed("with", written.with);
  Node rest = map_node("set", {});
  for (const Override& change : stage.overrides) {
    try {
      apply_override(change, with);
    } catch (const UsageError&) {
      // It reaches into a reference.
      rest.items.push_back(keyed(join({change.path.begin() + 1, change.path.end()}, "."), change.value));
    }
  }
  Node node = map_node(stage.label, {keyed("use", written.use), keyed("from", written.from), with});
  std::erase_if(node.items, [](const Node& it) { return it.is_null(); });
  if (!rest.items.empty()) node.items.push_back(rest);
  return node;
}

Node changes_node(const Config& config) {
  Node changes = map_node("", config.settings);
  for (const Axis& axis : config.axes) {
    if (axis.choice) changes.items.push_back(*axis.choice);
  }
  for (const StageConfig& stage : config.stages) {
    for (const Override& it : stage.overrides) changes.items.push_back(keyed(join(it.path, "."), it.value));
  }
  return changes;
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
  Config config = read_layers(root);
  check_stages(config, root);
  std::vector<Override> for_entries;
  for (const Override& change : overrides) {
    if (!add_override(config, change)) for_entries.push_back(change);
  }
  for (const Node& setting : config.settings) check_setting_name(setting);
  read_axes(config, for_entries);
  return config;
}

Node to_node(const Config& config) {
  if (config.pack) return changes_node(config);
  Node matrix = map_node("matrix", {});
  for (const Axis& axis : config.axes) {
    Node& values = matrix.items.emplace_back(list_node(axis.name, {}));
    for (const AxisEntry& entry : axis.entries) values.items.push_back(entry.value);
  }
  Node stages = map_node("stages", {});
  for (const StageConfig& stage : config.stages) stages.items.push_back(stage_node(stage));
  Node root = map_node(
      "", {scalar_node("version", std::to_string(config_version)), map_node("settings", config.settings),
           matrix, list_node("exclude", config.exclusions), stages});
  std::erase_if(root.items, [](const Node& it) { return !it.is_scalar() && it.items.empty(); });
  return root;
}

}  // namespace oxide::core
