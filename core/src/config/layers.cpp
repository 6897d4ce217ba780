#include "config/layers.hpp"

#include <algorithm>
#include <map>
#include <system_error>
#include <utility>

#include "config/arithmetic.hpp"
#include "config/axes.hpp"
#include "config/packed.hpp"
#include "config/scalars.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

/// Each of these is compared with all the others.
constexpr std::size_t max_entries = 10'000;

void check_count(std::size_t count, const Node& last, const char* what) {
  if (count > max_entries)
    throw UsageError(last.at, concat("a config may have up to ", max_entries, " ", what));
}

void check_version(const Node& root) {
  const Node* version = root.find("version");
  if (version == nullptr)
    throw UsageError(root.at, "the config has no 'version'", "start it with 'version: 1'");
  if (parse_integer(version->text) == config_version) return;
  throw UsageError(version->at, "this release reads configs of version 1, not " + version->describe(),
                   "write 'version: 1', or use a newer oxide-pipeline");
}

void check_root(const Node& root) {
  if (!root.is_map()) {
    throw UsageError(root.at, "a config must be a map, not " + root.describe(),
                     "start with 'version: 1', then 'stages:'");
  }
  // A later version may have keys that this one lacks, so its number is the better complaint.
  if (root.find("version") != nullptr) check_version(root);
  Names keys{"version", "extends", "settings", "matrix", "exclude", "stages"};
  if (root.find("pack") != nullptr) keys = {"version", "pack", "settings", "stages"};
  reject_unknown_keys(root, keys, "key", "a config");
  check_version(root);
}

const std::vector<Node>& items_of(const Node& root, const char* key, const std::string& fix) {
  static const std::vector<Node> none;
  const Node* map = root.find(key);
  if (map == nullptr || map->is_null()) return none;
  if (!map->is_map()) throw UsageError(map->at, quote(key) + " must be a map, not " + map->describe(), fix);
  return map->items;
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

void check_stage(const Node& stage) {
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
}

void merge_options(StageConfig& stage, const Node& with) {
  Node& base = stage.cases.front().with;
  if (!with.is_map() || base.is_null()) {
    base = with;
    stage.overrides.clear();
    return;
  }
  for (const Node& option : with.items) {
    Node* earlier = base.find(option.key);
    if (!base.is_map()) {
      // A reference, whose options are not known yet.
      stage.overrides.push_back({{stage.label, option.key}, option});
    } else if (earlier == nullptr) {
      base.items.push_back(option);
    } else if (option.is_null()) {
      std::erase_if(base.items, [&](const Node& it) { return it.key == option.key; });
    } else {
      *earlier = option;
    }
  }
}

void note_references(const Node& node, std::set<std::string>& names) {
  for (const Node& item : node.items) note_references(item, names);
  const std::string& text = node.text;
  for (auto at = text.find("${"); at != std::string::npos; at = text.find("${", at)) {
    std::string name;
    for (at += 2; at < text.size() && text[at] != '}'; ++at) {
      if (is_identifier({'_', text[at]})) {
        name += text[at];
      } else {
        names.insert(std::exchange(name, {}));
      }
    }
    names.insert(name);
  }
}

class Merger {
 public:
  Config merge(const Node& root) {
    config_.folder = root.at.source->folder;
    config_.own_file = root.at.source;
    add_file(root);
    return std::move(config_);
  }

 private:
  static fs::path identity(const fs::path& file) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(file, error);
    return error ? file : resolved;
  }

  void add_file(const Node& root) {
    check_root(root);
    note_references(root, config_.mentioned);
    const Source& source = *root.at.source;
    open_files_.push_back(identity(source.folder / fs::path(source.name).filename()));
    open_names_.push_back(source.name);
    if (const Node* bases = root.find("extends"); bases != nullptr && !bases->is_null()) {
      for (const Node& base : bases->is_list() ? bases->items : std::vector{*bases}) add_base(base);
    }
    config_.files.insert(open_files_.back());
    open_files_.pop_back();
    open_names_.pop_back();

    if (const Node* pack = root.find("pack")) read_pack(*pack, config_);
    add_settings(root);
    add_matrix(root);
    add_stages(root);
  }

  void add_base(const Node& name) {
    check_count(++bases_, name, "items of 'extends'");
    if (!name.is_scalar() || name.text.empty()) {
      throw UsageError(name.at, "'extends' must name a file, not " + name.describe(),
                       "write 'extends: FILE' or 'extends: [FILE, FILE]'");
    }
    const fs::path file = name.at.source->folder / name.text;
    const std::string shown = (fs::path(name.at.source->name).parent_path() / name.text).lexically_normal();
    if (const auto first = std::ranges::find(open_files_, identity(file)); first != open_files_.end()) {
      const Names cycle(open_names_.begin() + (first - open_files_.begin()), open_names_.end());
      throw UsageError(
          name.at, "configs extend each other in a cycle: " + join(cycle, " -> ") + " -> " + cycle.front(),
          "remove the 'extends' of one of them");
    }
    // Merged again, a base that two files share would undo the changes of the first.
    if (config_.files.contains(identity(file))) return;
    if (open_files_.size() >= max_config_depth)
      throw UsageError(name.at, "configs extend each other more than 64 levels deep");
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
      throw UsageError(
          name.at, "there is no config " + quote(name.text),
          "it was looked for at " + file.lexically_normal().string() + ", relative to this config");
    }
    const Node base = read_yaml_file(file, shown);
    if (base.find("pack") != nullptr)
      throw UsageError(name.at, "a pack's config cannot be extended", "extend the config that was packed");
    add_file(base);
  }

  void add_settings(const Node& root) {
    const Node* matrix = root.find("matrix");
    for (const Node& setting : items_of(root, "settings", "write one 'name: value' on each line")) {
      const Node* axis = matrix != nullptr ? matrix->find(setting.key) : nullptr;
      if (axis != nullptr && !axis->is_null()) {
        throw UsageError(setting.key_at, quote(setting.key) + " is both a setting and an axis",
                         "remove it from 'settings' or from 'matrix'");
      }
      if (axis != nullptr) remove_axis(*axis);
      if (setting.is_null() && root.find("extends") != nullptr) config_.excused.insert(setting.key);
      put_setting(config_, setting);
      check_count(config_.settings.size(), setting, "settings");
    }
  }

  void add_matrix(const Node& root) {
    const Node* settings = root.find("settings");
    for (const Node& axis : items_of(root, "matrix", "write one 'name: [value, value]' on each line")) {
      if (axis.key == "exclude") {
        add_exclusions(axis);
      } else if (!axis.is_null()) {
        put_axis(config_, axis);
        if (config_.axes.size() > max_axes) throw too_many_axes(config_);
      } else if (settings == nullptr || settings->find(axis.key) == nullptr) {
        remove_axis(axis);
      }
    }
    if (const Node* exclusions = root.find("exclude")) add_exclusions(*exclusions);
  }

  void remove_axis(const Node& axis) {
    if (std::erase_if(config_.axes, [&](const Axis& it) { return it.name == axis.key; }) == 0) {
      throw UsageError(axis.key_at, "the axis " + quote(axis.key) + " has no values",
                       "list them: '" + axis.key + ": [a, b]'");
    }
    std::erase_if(config_.exclusions, [&](const Node& rule) { return rule.find(axis.key) != nullptr; });
  }

  void add_exclusions(const Node& rules) {
    if (rules.is_null()) config_.exclusions.clear();
    for (const Node& rule : rules.is_list() || rules.is_null() ? rules.items : std::vector{rules}) {
      if (!rule.is_map() || rule.items.empty()) {
        throw UsageError(rule.at, "an item of 'exclude' must give the values of some axes",
                         "write '- { AXIS: VALUE, AXIS: VALUE }'");
      }
      config_.exclusions.push_back(rule);
      check_count(config_.exclusions.size(), rule, "items of 'exclude'");
    }
  }

  void add_stages(const Node& root) {
    std::map<std::string, std::size_t> inherited;
    for (const StageConfig& stage : config_.stages) inherited.emplace(stage.label, inherited.size());
    Names removed;
    for (const Node& stage :
         items_of(root, "stages", "under 'stages', write one 'label: { use: NAME }' for each")) {
      check_label(stage);
      const auto earlier = inherited.find(stage.key);
      if (config_.pack) {
        config_.stages.push_back(read_packed_stage(stage, config_));
      } else if (earlier == inherited.end()) {
        if (stage.is_null() && !inherited.empty()) {
          throw UsageError(stage.key_at, "there is no stage " + quote(stage.key) + " to remove",
                           suggest(stage.key, names_of(config_.stages, &StageConfig::label), "stages"));
        }
        const Node absent{.at = stage.key_at};
        config_.stages.push_back({stage.key, stage.key_at, {{absent, absent, absent}}});
        change_stage(config_.stages.back(), stage);
      } else if (stage.is_null()) {
        removed.push_back(stage.key);
      } else {
        change_stage(config_.stages[earlier->second], stage);
      }
    }
    std::erase_if(config_.stages, [&](const StageConfig& it) { return has(removed, it.label); });
  }

  static void change_stage(StageConfig& stage, const Node& written) {
    check_stage(written);
    if (const Node* use = written.find("use")) {
      stage.cases.front().use = *use;
      stage.at = written.key_at;
    }
    if (const Node* from = written.find("from")) stage.cases.front().from = *from;
    if (const Node* with = written.find("with")) merge_options(stage, *with);
  }

  Config config_;
  std::vector<fs::path> open_files_;
  Names open_names_;
  std::size_t bases_ = 0;
};

}  // namespace

Config read_layers(const Node& root) {
  return Merger().merge(root);
}

void put_setting(Config& config, const Node& setting) {
  if (const auto axis = std::ranges::find(config.axes, setting.key, &Axis::name); axis != config.axes.end()) {
    axis->choice = setting;
    return;
  }
  std::erase_if(config.settings, [&](const Node& it) { return it.key == setting.key; });
  config.settings.push_back(setting);
}

void put_axis(Config& config, const Node& axis) {
  std::erase_if(config.settings, [&](const Node& it) { return it.key == axis.key; });
  const auto earlier = std::ranges::find(config.axes, axis.key, &Axis::name);
  const Axis read{
      .name = axis.key, .at = axis.key_at, .written = axis, .replaces_another = earlier != config.axes.end()};
  (read.replaces_another ? *earlier : config.axes.emplace_back()) = read;
}

}  // namespace oxide::core
