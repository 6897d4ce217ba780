#include "config/axes.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "config/arithmetic.hpp"
#include "config/scalars.hpp"
#include "config/settings.hpp"
#include "config/variants.hpp"

namespace oxide::core {
namespace {

void check_axis_name(const Config& config, const Axis& axis) {
  if (!axis.is_option()) {
    if (is_identifier(axis.name)) return;
    throw UsageError(axis.at, quote(axis.name) + " cannot be the name of an axis",
                     "use letters, digits and '_', or write STAGE.OPTION");
  }
  const std::string stage = axis.name.substr(0, axis.name.find('.'));
  const Names stages = names_of(config.stages, &StageConfig::label);
  if (!has(stages, stage))
    throw UsageError(axis.at, "the config has no stage " + quote(stage), suggest(stage, stages, "stages"));
}

/// The list or map that `${setting}` stands for, as written. Any other node is returned as it is.
Node follow(Config& config, const Node& start) {
  const Node* node = &start;
  Names passed;
  while (passed.size() < max_config_depth) {
    const auto setting = std::ranges::find(config.settings, whole_reference(*node), &Node::key);
    if (setting == config.settings.end()) break;
    passed.push_back(setting->key);
    node = &*setting;
  }
  if (!node->is_list() && !node->is_map()) return start;
  config.excused.insert(passed.begin(), passed.end());
  config.copies.spend(*node, start.at);
  return *node;
}

void add_entry(Config& config, Axis& axis, const Node& written) {
  Node& value = axis.entries.emplace_back().value = follow(config, written);
  value.key = axis.name;
  value.key_at = axis.at;
}

void list_entries(Config& config, Axis& axis) {
  const Node values = follow(config, axis.written);
  if (!values.is_list()) {
    throw UsageError(values.at, "the axis " + quote(axis.name) + " must be a list, not " + values.describe(),
                     "write its values in brackets: [a, b]");
  }
  if (values.items.empty())
    throw UsageError(values.at, "the axis " + quote(axis.name) + " has no values", "list some, or remove it");
  if (values.items.size() > max_variants) throw too_many_variants(axis);
  for (const Node& item : values.items) add_entry(config, axis, item);
}

void note_keys(Axis& axis) {
  if (axis.is_option()) return;
  std::set<std::string> known(axis.keys.begin(), axis.keys.end());
  for (const AxisEntry& entry : axis.entries) {
    if (!entry.value.is_map()) continue;
    for (const Node& key : entry.value.items) {
      if (known.insert(key.key).second) axis.keys.push_back(key.key);
    }
  }
}

/// The command line wins over the keys of entries.
void change_entries(Config& config, const Override& change) {
  const std::string& name = change.path.front();
  for (Axis& axis : config.axes) {
    for (AxisEntry& entry : axis.entries) {
      if (change.path.size() > 1) {
        if (axis.name != name) continue;
        apply_override(change, entry.value);
        config.set_changes_axes = true;
      } else if (Node* key = axis.is_option() ? nullptr : entry.value.find(name)) {
        key->assign(change.value);
        config.excused.insert(name);
        config.set_changes_axes = true;
      }
    }
  }
}

Node title_of(const Axis& axis, const Node& value) {
  if (!value.is_map()) return value;
  for (const std::string& key : Names{entry_name_key, axis.name, "kernel"}) {
    if (const Node* title = value.find(key); title != nullptr && title->is_scalar()) return *title;
  }
  const auto first = std::ranges::find_if(value.items, &Node::is_scalar);
  return first != value.items.end() ? *first : value;
}

/// Expands the node, unless it depends on an axis.
bool expand_alone(Config& config, Node& node) {
  Settings settings(config, std::vector<std::size_t>(config.axes.size()), config.excused);
  Node expanded = node;
  try {
    settings.expand(expanded);
  } catch (const UsageError&) {
    return false;  // The variants that have this entry will say why.
  }
  if (settings.take_axes_read() != 0) return false;
  node = std::move(expanded);
  return true;
}

std::string fingerprint(const Node& node) {
  Names parts;
  parts.reserve(node.items.size());
  for (const Node& item : node.items) parts.push_back((node.is_map() ? item.key : "") + fingerprint(item));
  if (node.is_map()) std::ranges::sort(parts);
  return concat("(", static_cast<int>(node.shape), node.text.size(), " ", node.text, join(parts, ""), ")");
}

UsageError repeated(const Axis& axis, const AxisEntry& entry) {
  return {entry.value.at, "the axis " + quote(axis.name) + " has " + quote(entry.name) + " twice",
          entry.value.find(entry_name_key) != nullptr ? "give each entry its own 'name'" : "remove one"};
}

/// Entries that would share a name also spell the keys in which they differ, or else get a number.
void tell_apart(Config& config, const Axis& axis, const std::vector<AxisEntry*>& group) {
  std::set<std::string> contents;
  for (const AxisEntry* entry : group) {
    if (!contents.insert(fingerprint(entry->value)).second ||
        (entry != group.front() && entry->value.find(entry_name_key) != nullptr)) {
      throw repeated(axis, *entry);
    }
  }
  std::map<std::pair<std::string, std::string>, std::size_t> holders;
  for (const AxisEntry* entry : group) {
    if (!entry->value.is_map()) continue;
    for (const Node& key : entry->value.items) ++holders[{key.key, spell(key)}];
  }
  Names longer;
  for (const AxisEntry* entry : group) {
    std::string& name = longer.emplace_back(entry->name);
    if (!entry->value.is_map() || entry->value.find(entry_name_key) != nullptr) continue;
    for (Node key : entry->value.items) {
      if (!key.is_map() && holders[{key.key, spell(key)}] < group.size() && expand_alone(config, key))
        name += "-" + spell(key);
    }
  }
  const bool enough = std::set(longer.begin(), longer.end()).size() == group.size();
  for (std::size_t i = 0; i < group.size(); ++i) {
    group[i]->name = enough ? longer[i] : concat(group[i]->name, "-", i + 1);
    group[i]->title = {};
  }
}

void name_entries(Config& config, Axis& axis) {
  std::map<std::string, std::vector<AxisEntry*>> groups;
  for (AxisEntry& entry : axis.entries) {
    if (entry.name.empty()) {
      Node title = title_of(axis, entry.value);
      if (!title.is_map() && !expand_alone(config, title)) entry.title = title;
      entry.name = title.is_map() ? axis.name.substr(axis.name.rfind('.') + 1) : spell(title);
    }
    groups[entry.name].push_back(&entry);
  }
  for (const auto& [name, group] : groups) {
    if (group.size() > 1) tell_apart(config, axis, group);
  }
  std::set<std::string> names;
  for (const AxisEntry& entry : axis.entries) {
    if (!names.insert(entry.name).second) throw repeated(axis, entry);
  }
}

/// Keeps the entries that the choice names. Its other values are new entries.
void narrow(Config& config, Axis& axis, const Node& choice) {
  const std::vector<Node> values = listed_values(axis, follow(config, choice));
  if (values.empty())
    throw UsageError(choice.at, "the axis " + quote(axis.name) + " has no values", "give one, or a list");
  if (values.size() > max_variants) throw too_many_variants(axis);
  const std::vector<AxisEntry> earlier = std::exchange(axis.entries, {});
  const Names names = names_of(earlier, &AxisEntry::name);
  const bool all_maps = std::ranges::all_of(earlier, [](const AxisEntry& it) { return it.value.is_map(); });
  for (const Node& value : values) {
    const std::string name = spell(value);
    const auto named =
        std::ranges::find_if(earlier, [&](const AxisEntry& it) { return same_name(it.name, name); });
    if (named != earlier.end() && !value.is_map()) {
      axis.entries.push_back(*named);
    } else if (config.pack || (all_maps && !follow(config, value).is_map())) {
      throw UsageError(value.at,
                       concat("the axis ", quote(axis.name), " has no entry ", quote(name),
                              config.pack ? " in this pack" : ""),
                       suggest(name, names, "entries"));
    } else {
      add_entry(config, axis, value);
    }
  }
  axis.retired = names;
}

}  // namespace

void read_axes(Config& config, const std::vector<Override>& overrides) {
  if (config.axes.size() > max_axes) throw too_many_axes(config);
  if (!config.pack) {
    for (Axis& axis : config.axes) {
      check_axis_name(config, axis);
      list_entries(config, axis);
    }
    for (const Override& change : overrides) change_entries(config, change);
    for (Axis& axis : config.axes) note_keys(axis);
    for (Axis& axis : config.axes) name_entries(config, axis);
  }
  for (Axis& axis : config.axes) {
    if (!axis.choice.value_or(axis.written).at.source->is_file) config.set_changes_axes = true;
    if (!axis.choice) continue;
    narrow(config, axis, *axis.choice);
    note_keys(axis);
    name_entries(config, axis);
  }
}

UsageError too_many_axes(const Config& config) {
  return {config.axes[max_axes].at, concat("a matrix may have up to ", max_axes, " axes")};
}

std::string spell(const Node& value) {
  if (value.is_scalar()) return value.text.empty() ? "none" : without_home(value.text);
  if (value.is_null()) return "default";
  Names parts;
  parts.reserve(value.items.size());
  for (const Node& item : value.items) parts.push_back(spell(item));
  const bool is_shape =
      std::ranges::all_of(parts, [](const std::string& it) { return parse_integer(it).has_value(); });
  return parts.empty() ? "none" : join(parts, is_shape ? "x" : " ");
}

bool same_name(const std::string& a, const std::string& b) {
  if (a == b) return true;
  if (const auto integer = parse_integer(a)) return integer == parse_integer(b);
  return parse_bool(a).has_value() && parse_bool(a) == parse_bool(b);
}

std::vector<Node> listed_values(const Axis& axis, const Node& values) {
  if (!values.is_list()) return {values};
  const auto names_an_entry = [&](const Node& item) {
    return !item.is_scalar() || has(names_of(axis.entries, &AxisEntry::name), item.text) ||
           has(axis.retired, item.text);
  };
  // For an axis of lists, [16, 16] is one value. A pack's entries are only their names.
  const bool of_lists =
      std::ranges::all_of(axis.entries, [](const AxisEntry& it) { return it.value.is_list(); });
  const bool is_entry =
      values.items.size() > 1 && has(names_of(axis.entries, &AxisEntry::name), spell(values));
  if (is_entry || (of_lists && std::ranges::none_of(values.items, names_an_entry))) return {values};
  return values.items;
}

}  // namespace oxide::core
