#include "config/variants.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "config/axes.hpp"
#include "config/scalars.hpp"
#include "config/settings.hpp"

namespace oxide::core {
namespace {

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

/// Choices ignore letter case, and an architecture has two names.
std::string plain_spelling(const std::string& text) {
  constexpr std::string_view other_prefix = "compute_";
  const std::string lower = lower_case(text);
  return lower.starts_with(other_prefix) ? "sm_" + lower.substr(other_prefix.size()) : lower;
}

bool looks_like(const std::string& a, const std::string& b) {
  const auto number = parse_number(a);
  return plain_spelling(a) == plain_spelling(b) || (number && !parse_integer(a) && number == parse_number(b));
}

/// One item of a rule: the values of an axis that it matches.
class Condition {
 public:
  Condition(const Config& config, const Node& written, const std::vector<Variant>& variants,
            std::set<std::string>& used)
      : config_(&config), written_(&written) {
    const Names axes = names_of(config.axes, &Axis::name);
    axis_ = static_cast<std::size_t>(std::ranges::find(axes, written.key) - axes.begin());
    if (axis_ == axes.size()) {
      throw UsageError(written.key_at, "the matrix has no axis " + quote(written.key),
                       suggest(written.key, axes, "axes"));
    }
    Settings settings(config, variants.front().entries, used);
    const std::vector<Node> values = values_in(settings);
    varies_ = settings.take_axes_read() != 0;
    if (varies_) return;
    std::set<std::string> known;
    for (const Variant& variant : variants) known.insert(variant.values[axis_]);
    for (const Node& value : values) add_matches(value, known);
  }

  bool holds(const Variant& variant) const {
    const std::string& name = variant.values[axis_];
    if (!varies_) return matches_.contains(name);
    std::set<std::string> used;
    Settings settings(*config_, variant.entries, used);
    return std::ranges::any_of(values_in(settings),
                               [&](const Node& it) { return same_name(spell(it), name); });
  }

 private:
  std::vector<Node> values_in(Settings& settings) const {
    Node values = *written_;
    settings.expand(values);
    return listed_values(config_->axes[axis_], values);
  }

  void add_matches(const Node& value, const std::set<std::string>& known) {
    const Axis& axis = config_->axes[axis_];
    const std::string name = spell(value);
    const auto is_meant = [&](const std::string& it) { return same_name(it, name); };
    std::ranges::copy_if(known, std::inserter(matches_, matches_.end()), is_meant);
    if (std::ranges::any_of(known, is_meant)) return;
    // An option would take both for one value, so the rule must not silently miss it.
    const auto twin =
        std::ranges::find_if(known, [&](const std::string& it) { return looks_like(it, name); });
    if (twin != known.end() && !has(axis.retired, *twin)) {
      throw UsageError(
          value.at,
          concat("the axis ", quote(axis.name), " has ", quote(*twin), ", but 'exclude' has ", quote(name)),
          "spell both alike");
    }
    if (std::ranges::any_of(axis.retired, is_meant)) return;
    // A rule may be about the entries of an axis that a later file, or `--set`, replaced.
    if (axis.replaces_another && value.at.source != axis.at.source) return;
    throw UsageError(value.at, "the axis " + quote(axis.name) + " has no entry " + quote(name),
                     suggest(name, {known.begin(), known.end()}, "entries"));
  }

  const Config* config_;
  const Node* written_;
  std::size_t axis_ = 0;
  bool varies_ = false;  ///< Whether it refers to an axis.
  std::set<std::string> matches_;
};

void exclude(const Config& config, std::vector<Variant>& variants, std::set<std::string>& used) {
  std::vector<std::vector<Condition>> rules;
  for (const Node& written : config.exclusions) {
    rules.emplace_back();
    for (const Node& item : written.items) rules.back().emplace_back(config, item, variants, used);
  }
  for (std::size_t i = 0; i < rules.size(); ++i) {
    std::erase_if(variants, [&](const Variant& variant) {
      return std::ranges::all_of(rules[i], [&](const Condition& it) { return it.holds(variant); });
    });
    if (variants.empty())
      throw UsageError(config.exclusions[i].at, "'exclude' leaves no variant",
                       "remove this item, or add values");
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

std::vector<Variant> list_variants(const Config& config, std::set<std::string>& used) {
  if (config.pack) return packed_variants(config, *config.pack);
  const std::size_t count = count_variants(config);
  std::vector<Variant> variants;
  variants.reserve(count);
  for (std::size_t number = 0; number < count; ++number) variants.push_back(make_variant(config, number));
  exclude(config, variants, used);
  return variants;
}

UsageError too_many_variants(const Axis& axis) {
  return {
      axis.at,
      concat("with the axis ", quote(axis.name), ", the matrix has more than ", max_variants, " variants"),
      "list fewer values, or put those that belong together in map entries of one axis"};
}

}  // namespace oxide::core
