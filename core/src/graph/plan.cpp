#include "graph/plan.hpp"

#include <algorithm>

namespace oxide::core {
namespace {

Plan select(const Graph& graph, const std::vector<bool>& chosen) {
  Plan plan = graph.order;
  std::erase_if(plan, [&](std::size_t stage) { return !chosen[stage]; });
  return plan;
}

}  // namespace

Plan plan_until(const Graph& graph, const Names& labels) {
  std::vector<bool> needed(graph.stages.size(), labels.empty());
  for (const std::string& label : labels) {
    bool found = false;
    for (std::size_t i = 0; i < graph.stages.size(); ++i) {
      if (graph.stages[i].label == label || graph.stages[i].name == label) needed[i] = found = true;
    }
    if (found) continue;
    const bool is_variant = label.find(',') != std::string::npos;
    throw UsageError("--until: the config has no stage " + quote(label),
                     suggest(label,
                             is_variant ? names_of(graph.stages, &Stage::label)
                                        : names_of(graph.sweep.stages, &SweptStage::name),
                             "stages"));
  }
  for (std::size_t position = graph.order.size(); position-- > 0;) {
    const std::size_t stage = graph.order[position];
    if (!needed[stage]) continue;
    for (const Edge& input : graph.stages[stage].inputs) needed[input.stage] = true;
  }
  return select(graph, needed);
}

Plan plan_before_launch(const Graph& graph) {
  std::vector<bool> before(graph.stages.size());
  for (const std::size_t index : graph.order) {
    const Stage& stage = graph.stages[index];
    before[index] =
        !stage.type->launches &&
        std::ranges::all_of(stage.inputs, [&](const Edge& input) -> bool { return before[input.stage]; });
  }
  return select(graph, before);
}

}  // namespace oxide::core
