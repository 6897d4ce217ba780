#include "graph/contestants.hpp"

#include <algorithm>
#include <map>

namespace oxide::core {
namespace {

struct Request {
  const SweptStage* stage = nullptr;
  Location at;
};

/// By the axes that they name.
using Requests = std::map<AxisSet, Request>;

AxisSet read_axes(const Sweep& sweep, const OptionValue& names) {
  AxisSet axes = 0;
  for (const OptionValue& name : names.items) {
    const auto axis = std::ranges::find(sweep.axes, name.text);
    if (axis == sweep.axes.end()) {
      throw UsageError(name.at, "the matrix has no axis " + quote(name.text),
                       suggest(name.text, sweep.axes, "axes"));
    }
    axes |= axis_bit(static_cast<std::size_t>(axis - sweep.axes.begin()));
  }
  return axes;
}

void add_own_requests(const Sweep& sweep, const SweptStage& stage, Requests& requests) {
  for (const Recipe& recipe : stage.recipes) {
    for (const OptionType& option : recipe.type->options.children) {
      const OptionValue* names = option.names_axes ? recipe.options.find(option.name) : nullptr;
      if (names != nullptr && !names->items.empty())
        requests.emplace(read_axes(sweep, *names), Request{&stage, names->at});
    }
  }
}

}  // namespace

std::vector<AxisSet> find_contestant_axes(const Sweep& sweep, const std::vector<std::size_t>& order) {
  std::vector<Requests> requests(sweep.stages.size());
  std::vector<AxisSet> axes(sweep.stages.size());
  for (std::size_t position = order.size(); position-- > 0;) {
    const std::size_t index = order[position];
    const SweptStage& stage = sweep.stages[index];
    Requests& asked = requests[index];
    add_own_requests(sweep, stage, asked);
    if (asked.empty()) continue;
    const auto& [first_axes, first] = *asked.begin();
    const auto& [last_axes, last] = *asked.rbegin();
    axes[index] = first_axes;
    for (const Recipe& recipe : stage.recipes) {
      if (recipe.type->takes_contestants && asked.size() > 1) {
        throw UsageError(
            last.at,
            concat(quote(first.stage->name), " takes [", join(sweep.names_in(first_axes), ", "),
                   "] as the contestants of ", quote(stage.name), ", but ", quote(last.stage->name),
                   " takes [", join(sweep.names_in(last_axes), ", "), "]"),
            "name the same axes, or give each its own " + recipe.type->name + " stage");
      }
      for (const Link& link : recipe.links) requests[link.stage].insert(asked.begin(), asked.end());
    }
  }
  return axes;
}

}  // namespace oxide::core
