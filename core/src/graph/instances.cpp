#include "graph/instances.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "graph/contestants.hpp"
#include "graph/edges.hpp"
#include "graph/labels.hpp"
#include "graph/order.hpp"

namespace oxide::core {
namespace {

using Variants = std::vector<std::size_t>;

/// One input of a call, and the variants that give it.
struct Entrant {
  const Recipe* recipe = nullptr;
  const Link* link = nullptr;
  std::size_t source = 0;
  Variants variants;
  AxisSet axes = 0;
  OptionValue variant;

  std::ptrdiff_t position() const { return link - recipe->links.data(); }
};

enum class Gathers : std::uint8_t { Nothing, Contestants, AllVariants };

Gathers gathering_of(const Recipe& recipe) {
  if (recipe.links.empty()) return Gathers::Nothing;
  if (recipe.type->takes_all_variants) return Gathers::AllVariants;
  return recipe.type->takes_contestants ? Gathers::Contestants : Gathers::Nothing;
}

/// In values, where long text counts as several.
std::size_t size_of(const OptionValue& value) {
  std::size_t size = 1 + ((value.key.size() + value.text.size()) / sizeof value);
  for (const OptionValue& item : value.items) size += size_of(item);
  return size;
}

class Instantiator {
 public:
  Instantiator(Graph& graph, const Registry& registry)
      : graph_(graph), sweep_(graph.sweep), registry_(registry), values_(sweep_.axes.size()) {
    for (const Variant& variant : sweep_.variants) {
      for (std::size_t axis = 0; axis < values_.size(); ++axis) values_[axis].insert(variant.values[axis]);
    }
    for (std::size_t axis = 0; axis < values_.size(); ++axis) {
      if (std::ranges::all_of(values_[axis], is_word)) worded_ |= axis_bit(axis);
    }
  }

  void run() {
    const std::vector<std::size_t> order = order_stages(sweep_);
    const std::vector<AxisSet> contestants = find_contestant_axes(sweep_, order);
    std::vector<std::pair<std::size_t, std::size_t>> ranges(order.size());
    for (const std::size_t index : order) {
      ranges[index].first = graph_.stages.size();
      add_instances(sweep_.stages[index], contestants[index]);
      ranges[index].second = graph_.stages.size();
    }
    restore_config_order(ranges);
  }

 private:
  void spend(std::size_t values, const SweptStage& stage) {
    spent_ += values;
    if (spent_ <= max_values_in_all) return;
    throw UsageError(stage.at,
                     concat("the stages of all variants expand to more than ", max_values_in_all, " values"),
                     "split the config");
  }

  /// The variants that one call of the stage serves.
  std::vector<Variants> group_variants(const SweptStage& stage, AxisSet contestants) const {
    std::vector<Variants> groups;
    std::map<std::pair<const StageType*, Names>, std::size_t> indices;
    for (std::size_t variant = 0; variant < sweep_.variants.size(); ++variant) {
      if (stage.recipe_of[variant] == SweptStage::absent) continue;
      const Recipe& recipe = stage.recipes[stage.recipe_of[variant]];
      std::size_t group = groups.size();
      if (const Gathers gathers = gathering_of(recipe); gathers != Gathers::Nothing) {
        const Names shared = gathers == Gathers::AllVariants ? Names{std::to_string(recipe.identity)}
                                                             : row_of(variant, contestants);
        group = indices.emplace(std::pair(recipe.type, shared), group).first->second;
      }
      if (group == groups.size()) groups.emplace_back();
      groups[group].push_back(variant);
    }
    return groups;
  }

  Names row_of(std::size_t variant, AxisSet contestants) const {
    Names values = sweep_.variants[variant].values;
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
      if ((contestants & axis_bit(axis)) != 0) values[axis].clear();
    }
    return values;
  }

  /// The distinct inputs of the group: by their place in `from`, then by variant.
  std::vector<Entrant> list_entrants(const SweptStage& stage, const Variants& group) const {
    std::vector<Entrant> entrants;
    std::map<std::tuple<std::string_view, std::size_t, std::string_view, std::size_t>, std::size_t> indices;
    for (const std::size_t variant : group) {
      const Recipe& recipe = stage.recipes[stage.recipe_of[variant]];
      for (const Link& link : recipe.links) {
        const std::size_t source = sweep_.stages[link.stage].instance_of[variant];
        if (source == SweptStage::absent) throw UsageError(link.at, "the pack does not have this source");
        const auto [known, is_new] =
            indices.try_emplace({link.label, source, link.output, recipe.identity}, entrants.size());
        if (is_new) entrants.push_back({&recipe, &link, source});
        Entrant& entrant = entrants[known->second];
        entrant.variants.push_back(variant);
        entrant.axes |= graph_.stages[source].axes | link.axes;
        if (gathering_of(recipe) == Gathers::Contestants) entrant.axes |= recipe.axes;
      }
    }
    std::ranges::sort(entrants, {},
                      [](const Entrant& it) { return std::pair(it.position(), it.variants.front()); });
    return entrants;
  }

  /// The values that those axes have in the variants. An axis that has all its values there makes no
  /// difference, and leaves `axes`.
  OptionValue describe(AxisSet& axes, const Variants& variants) const {
    OptionValue map{.type = OXIDE_TYPE_MAP};
    for (std::size_t axis = 0; axis < sweep_.axes.size(); ++axis) {
      if ((axes & axis_bit(axis)) == 0) continue;
      std::set<std::string_view> seen;
      Names values;
      for (const std::size_t variant : variants) {
        const std::string& value = sweep_.variants[variant].values[axis];
        if (seen.insert(value).second) values.push_back(value);
      }
      if (values.size() > 1 && values.size() == values_[axis].size()) {
        axes &= ~axis_bit(axis);
      } else {
        map.items.push_back({.type = OXIDE_TYPE_STRING, .key = sweep_.axes[axis], .text = join(values, "+")});
      }
    }
    return map;
  }

  void add_instances(SweptStage& stage, AxisSet contestants) {
    const std::size_t first = graph_.stages.size();
    stage.instance_of.assign(sweep_.variants.size(), SweptStage::absent);
    std::map<std::string, std::size_t> instances;
    std::vector<Variants> served;
    for (const std::size_t recipe : stage.recipe_of) {
      if (recipe != SweptStage::absent) spend(stage.recipes[recipe].links.size(), stage);
    }
    for (const Variants& group : group_variants(stage, contestants)) {
      const Recipe& recipe = stage.recipes[stage.recipe_of[group.front()]];
      const Gathers gathers = gathering_of(recipe);
      std::vector<Entrant> entrants = list_entrants(stage, group);
      AxisSet axes = recipe.axes;
      for (Entrant& entrant : entrants) {
        if (gathers != Gathers::AllVariants) axes |= entrant.axes;
        if (gathers == Gathers::Contestants) entrant.axes &= contestants;
        if (gathers != Gathers::Nothing) entrant.variant = describe(entrant.axes, entrant.variants);
      }
      if (gathers == Gathers::Contestants) axes &= ~contestants;

      const auto [known, is_new] = instances.emplace(fingerprint(recipe, entrants), graph_.stages.size());
      if (is_new) {
        spend(size_of(recipe.options), stage);
        for (const Entrant& it : entrants) {
          if (it.recipe != &recipe) spend(size_of(it.recipe->options), stage);
        }
        graph_.stages.push_back(make_instance(stage, recipe, entrants));
        served.emplace_back();
      }
      graph_.stages[known->second].axes |= axes;
      for (const std::size_t variant : group) {
        stage.instance_of[variant] = known->second;
        served[known->second - first].push_back(variant);
      }
    }
    std::set<std::string> labels;
    for (std::size_t i = 0; i < served.size(); ++i) {
      Stage& instance = graph_.stages[first + i];
      instance.variant = describe(instance.axes, served[i]);
      instance.label = served.size() == 1 ? stage.name : stage_label(stage.name, instance.variant, labels);
    }
  }

  static std::string fingerprint(const Recipe& recipe, const std::vector<Entrant>& entrants) {
    Names parts{std::to_string(recipe.identity)};
    for (const Entrant& it : entrants) {
      parts.insert(parts.end(), {it.link->label, std::to_string(it.source), it.link->output,
                                 std::to_string(it.recipe->identity), std::to_string(it.axes)});
      for (const OptionValue& axis : it.variant.items) parts.push_back(axis.text);
    }
    return join(parts, {"\0", 1});
  }

  Stage make_instance(const SweptStage& stage, const Recipe& recipe,
                      const std::vector<Entrant>& entrants) const {
    Stage instance{.name = stage.name,
                   .at = stage.at,
                   .type = recipe.type,
                   .options = recipe.options,
                   .config_dir = recipe.folder,
                   .origin = recipe.origin};
    AxisSet axes = 0;
    bool one_source = true;
    bool options_differ = false;
    for (const Entrant& it : entrants) {
      axes |= it.axes;
      one_source = one_source && it.position() == 0;
      options_differ = options_differ || it.recipe->identity != recipe.identity;
    }
    const bool by_value = one_source && std::has_single_bit(axes) && (axes & worded_) != 0;
    std::set<std::string> labels;
    for (const Entrant& it : entrants) {
      try {
        instance.inputs.push_back(connect(graph_, instance, *it.link, it.source, registry_));
      } catch (const UsageError& error) {
        throw sweep_.in_variant(error, it.variants.front(),
                                it.recipe->axes | it.link->axes | graph_.stages[it.source].axes);
      }
      Edge& edge = instance.inputs.back();
      edge.variant = it.variant;
      if (options_differ) edge.options = it.recipe->options;
      OptionValue spelt = it.variant;
      if (by_value && !spelt.items.empty() && is_word(spelt.items.front().text))
        edge.label = spelt.items.front().text;
      std::erase_if(spelt.items, [&](const OptionValue& axis) { return axis.text == edge.label; });
      edge.label = input_label(edge.label, spelt, labels);
    }
    return instance;
  }

  /// `ranges` has the instances of each of the config's stages.
  void restore_config_order(const std::vector<std::pair<std::size_t, std::size_t>>& ranges) {
    std::vector<std::size_t> moved_to(graph_.stages.size());
    std::vector<Stage> stages;
    stages.reserve(graph_.stages.size());
    for (const auto& [first, end] : ranges) {
      for (std::size_t i = first; i < end; ++i) {
        moved_to[i] = stages.size();
        stages.push_back(std::move(graph_.stages[i]));
      }
    }
    graph_.stages = std::move(stages);
    for (Stage& stage : graph_.stages) {
      for (Edge& edge : stage.inputs) edge.stage = moved_to[edge.stage];
    }
    for (SweptStage& stage : sweep_.stages) {
      for (std::size_t& instance : stage.instance_of) {
        if (instance != SweptStage::absent) instance = moved_to[instance];
      }
    }
    // They were made sources first.
    graph_.order = std::move(moved_to);
  }

  Graph& graph_;
  Sweep& sweep_;
  const Registry& registry_;
  std::vector<std::set<std::string>> values_;  ///< Those of each axis.
  AxisSet worded_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace

void instantiate(Graph& graph, const Registry& registry) {
  Instantiator(graph, registry).run();
}

}  // namespace oxide::core
