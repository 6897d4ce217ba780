#include "config/variants.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "config/axes.hpp"
#include "config/settings.hpp"

namespace oxide::core {
namespace {

/// For some axes, the values that it matches.
using Rule = std::map<std::size_t, Names>;

std::size_t count_variants(const Config& config) {
  std::size_t count = 1;
  for (const Axis& axis : config.axes) {
    count *= axis.entries.size();
    if (count > max_variants) throw too_many_variants(axis);
  }
  return count;
}

Variant make_variant(const Config& config, std::size_t number) {
  Variant variant{.entries = std::vector<std::size_t>(config.axes.size()), .number = number};
  for (std::size_t axis = config.axes.size(); axis-- > 0;) {
    variant.entries[axis] = number % config.axes[axis].entries.size();
    number /= config.axes[axis].entries.size();
  }
  std::set<std::string> used;
  for (std::size_t axis = 0; axis < config.axes.size(); ++axis) {
    const AxisEntry& entry = config.axes[axis].entries[variant.entries[axis]];
    try {
      variant.values.push_back(Settings(config, variant.entries, used).name_of(entry));
    } catch (const UsageError&) {
      // It may be excluded. If not, the stage that uses the entry says what is wrong.
      variant.values.push_back(entry.name);
    }
  }
  return variant;
}

/// The values among `known` that the rule's item means.
Names match_values(const Config& config, const Axis& axis, Node item, const std::set<std::string>& known) {
  std::set<std::string> used;
  Settings(config, std::vector<std::size_t>(config.axes.size()), used).expand(item);
  Names matched;
  for (const Node& value : listed_values(axis, item)) {
    const std::string name = spell(value);
    const auto is_meant = [&](const std::string& it) { return same_name(it, name); };
    const std::size_t before = matched.size();
    std::ranges::copy_if(known, std::back_inserter(matched), is_meant);
    if (matched.size() > before || axis.replaces_another || std::ranges::any_of(axis.retired, is_meant)) {
      continue;
    }
    throw UsageError(value.at, "the axis " + quote(axis.name) + " has no entry " + quote(name),
                     suggest(name, {known.begin(), known.end()}, "entries"));
  }
  return matched;
}

void exclude(const Config& config, std::vector<Variant>& variants) {
  if (config.exclusions.empty()) return;
  std::vector<std::set<std::string>> known(config.axes.size());
  for (const Variant& variant : variants) {
    for (std::size_t axis = 0; axis < known.size(); ++axis) known[axis].insert(variant.values[axis]);
  }
  const Names axes = names_of(config.axes, &Axis::name);
  for (const Node& written : config.exclusions) {
    Rule rule;
    for (const Node& item : written.items) {
      const auto axis = static_cast<std::size_t>(std::ranges::find(axes, item.key) - axes.begin());
      if (axis == axes.size())
        throw UsageError(item.key_at, "the matrix has no axis " + quote(item.key),
                         suggest(item.key, axes, "axes"));
      rule[axis] = match_values(config, config.axes[axis], item, known[axis]);
    }
    std::erase_if(variants, [&](const Variant& variant) {
      return std::ranges::all_of(rule,
                                 [&](const auto& it) { return has(it.second, variant.values[it.first]); });
    });
    if (variants.empty())
      throw UsageError(written.at, "'exclude' leaves no variant", "remove this item, or add values");
  }
}

std::vector<Variant> packed_variants(const Config& config, const PackConfig& pack) {
  std::vector<std::map<std::string, std::size_t>> indices(config.axes.size());
  for (std::size_t axis = 0; axis < indices.size(); ++axis) {
    for (const AxisEntry& entry : config.axes[axis].entries)
      indices[axis].emplace(entry.name, indices[axis].size());
  }
  std::vector<Variant> variants;
  for (std::size_t number = 0; number < pack.variants.size(); ++number) {
    Variant variant{.values = pack.variants[number], .number = number};
    for (std::size_t axis = 0; axis < indices.size(); ++axis) {
      const auto entry = indices[axis].find(variant.values[axis]);
      if (entry != indices[axis].end()) variant.entries.push_back(entry->second);
    }
    if (variant.entries.size() == indices.size()) variants.push_back(std::move(variant));
  }
  if (variants.empty()) throw UsageError("the pack has no variant with these values", "change a --set");
  return variants;
}

}  // namespace

std::vector<Variant> list_variants(const Config& config) {
  if (config.pack) return packed_variants(config, *config.pack);
  const std::size_t count = count_variants(config);
  std::vector<Variant> variants;
  variants.reserve(count);
  for (std::size_t number = 0; number < count; ++number) variants.push_back(make_variant(config, number));
  exclude(config, variants);
  return variants;
}

UsageError too_many_variants(const Axis& axis) {
  return {
      axis.at,
      concat("with the axis ", quote(axis.name), ", the matrix has more than ", max_variants, " variants"),
      "list fewer values, or put those that belong together in map entries of one axis"};
}

}  // namespace oxide::core
