#include "graph/unused.hpp"

#include <algorithm>
#include <utility>

#include "config/axes.hpp"

namespace oxide::core {
namespace {

/// Whether it was written for a config that has been changed since, by `--set` or by an extending file.
bool is_left_over(const Config& config, const Location& at) {
  return at.source->is_file && (config.set_changes_axes || at.source != config.own_file);
}

/// A name that could never have had a use is a mistake, left over or not.
bool is_excused(const Config& config, const Usage& usage, const std::string& name, const Location& at) {
  return is_left_over(config, at) && (config.mentioned.contains(name) || usage.all_options.contains(name));
}

std::string unused_fix(const Config& config, const Usage& usage, const std::string& name) {
  if (const auto stage = usage.shadowed.find(name); stage != usage.shadowed.end()) {
    const bool is_setting = has(names_of(config.settings, &Node::key), name);
    return "stage " + quote(stage->second) + " gives its own; " +
           (is_setting ? "change that, or pass --set " + stage->second + "." + name + "=VALUE"
                       : "remove it from that stage's 'with'");
  }
  Names known = names_of(config.settings, &Node::key);
  for (const Axis& axis : config.axes) known.push_back(axis.name);
  std::erase(known, name);
  known.insert(known.end(), usage.options.begin(), usage.options.end());
  if (const std::string best = closest(name, known); !best.empty())
    return "did you mean " + quote(best) + "?";
  return "no stage here has an option of that name; remove it, or refer to it as ${" + name + "}";
}

void reject_unused_axis(const Config& config, const Usage& usage, const Axis& axis) {
  if (axis.is_option() && !usage.names.contains(axis.name)) {
    const std::size_t dot = axis.name.find('.');
    const std::string option = axis.name.substr(dot + 1, axis.name.find('.', dot + 1) - dot - 1);
    if (is_excused(config, usage, option, axis.at)) return;
    const std::string best = closest(option, {usage.options.begin(), usage.options.end()});
    throw UsageError(axis.at, "stage " + quote(axis.name.substr(0, dot)) + " has no option " + quote(option),
                     best.empty() || best == option ? "'oxide-pipeline stages NAME' lists a stage's options"
                                                    : "did you mean " + quote(best) + "?");
  }
  if (!usage.names.contains(axis.name) && !is_excused(config, usage, axis.name, axis.at) &&
      (axis.keys.empty() || !is_left_over(config, axis.at)))
    throw UsageError(axis.at, "nothing uses the axis " + quote(axis.name),
                     unused_fix(config, usage, axis.name));
  for (const std::string& name : axis.keys) {
    if (name == entry_name_key || usage.names.contains(axis.name + "." + name)) continue;
    for (const AxisEntry& entry : axis.entries) {
      const Node* key = entry.value.find(name);
      if (key == nullptr || is_excused(config, usage, name, key->key_at)) continue;
      throw UsageError(key->key_at,
                       "nothing uses the key " + quote(name) + " of the axis " + quote(axis.name),
                       unused_fix(config, usage, name));
    }
  }
}

/// Equal for variants in which every stage is the same.
std::vector<std::size_t> signatures(const Sweep& sweep) {
  std::vector<std::vector<std::size_t>> parts(sweep.variants.size());
  for (const SweptStage& stage : sweep.stages) {
    std::map<std::string, std::size_t> distinct;
    std::vector<std::size_t> numbers;
    for (const Recipe& recipe : stage.recipes) {
      std::string text = std::to_string(recipe.identity);
      for (const Link& link : recipe.links)
        text += concat(" ", link.label, " ", link.stage, " ", link.output);
      numbers.push_back(distinct.emplace(text, distinct.size()).first->second);
    }
    for (std::size_t variant = 0; variant < parts.size(); ++variant)
      parts[variant].push_back(numbers[stage.recipe_of[variant]]);
  }
  std::map<std::vector<std::size_t>, std::size_t> distinct;
  std::vector<std::size_t> numbers;
  numbers.reserve(parts.size());
  for (const auto& it : parts) numbers.push_back(distinct.emplace(it, distinct.size()).first->second);
  return numbers;
}

}  // namespace

void reject_unused(const Config& config, const Usage& usage) {
  for (std::size_t i = config.settings.size(); i-- > 0;) {
    const Node& setting = config.settings[i];
    if (usage.names.contains(setting.key) || config.excused.contains(setting.key) ||
        is_excused(config, usage, setting.key, setting.key_at)) {
      continue;
    }
    throw UsageError(setting.key_at, "nothing uses the setting " + quote(setting.key),
                     unused_fix(config, usage, setting.key));
  }
  if (config.pack) return;
  for (const Axis& axis : config.axes) reject_unused_axis(config, usage, axis);
}

void reject_equal_entries(const Config& config, const Sweep& sweep) {
  if (config.pack || config.axes.empty()) return;
  const std::vector<std::size_t> signature = signatures(sweep);
  for (std::size_t index = 0; index < config.axes.size(); ++index) {
    const Axis& axis = config.axes[index];
    using Effect = std::vector<std::size_t>;
    std::vector<Effect> effects(axis.entries.size());
    for (std::size_t variant = 0; variant < signature.size(); ++variant)
      effects[sweep.variants[variant].entries[index]].push_back(signature[variant]);
    std::map<Effect, const AxisEntry*> seen;
    for (std::size_t i = 0; i < effects.size(); ++i) {
      const AxisEntry& entry = axis.entries[i];
      const auto [first, is_new] = seen.emplace(effects[i], &entry);
      if (is_new || effects[i].empty() || is_left_over(config, entry.value.at)) continue;
      throw UsageError(entry.value.at,
                       concat(quote(first->second->name), " and ", quote(entry.name), " of the axis ",
                              quote(axis.name), " give the same stages"),
                       "remove one; to time something against itself, write 'from: { a: STAGE, b: STAGE }'");
    }
  }
}

}  // namespace oxide::core
