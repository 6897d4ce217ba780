#include "run/history.hpp"

#include <algorithm>
#include <cmath>
#include <oxide/support/digest.hpp>
#include <set>
#include <utility>

#include "base/version.hpp"

namespace oxide::core {

json::value to_json(const OptionValue& value) {
  if (value.is_map()) {
    json::object object;
    for (const OptionValue& item : value.items) object[item.key] = to_json(item);
    return object;
  }
  if (!value.is_scalar()) {
    json::array array;
    for (const OptionValue& item : value.items) array.push_back(to_json(item));
    return array;
  }
  if (value.type == OXIDE_TYPE_BOOL) return value.integer != 0;
  if (value.type == OXIDE_TYPE_INTEGER) return value.integer;
  if (value.type == OXIDE_TYPE_NUMBER && std::isfinite(value.number)) return value.number;
  return json::value(value.text);
}

json::value to_json(const Node& node) {
  if (node.is_map()) {
    json::object object;
    for (const Node& item : node.items) object[item.key] = to_json(item);
    return object;
  }
  if (node.is_list()) {
    json::array array;
    for (const Node& item : node.items) array.push_back(to_json(item));
    return array;
  }
  return node.is_null() ? json::value() : json::value(node.text);
}

Historian::Historian(const Graph& graph)
    : graph_(graph), ended_(graph.stages.size()), positions_(graph.stages.size()) {
  for (std::size_t position = 0; position < graph.order.size(); ++position)
    positions_[graph.order[position]] = position;
  if (!graph.packed_history.empty()) packed_ = history::read(graph.packed_history);
}

history::Stage Historian::record(std::size_t index) {
  const Stage& stage = graph_.stages[index];
  Outcome& outcome = ended_[index];
  std::string& plugin = plugin_digests_[stage.type->file];
  if (plugin.empty() && !stage.type->is_missing) plugin = sha256_of_file(stage.type->file);
  history::Stage record{.id = stage.label,
                        .label = stage.name,
                        .use = stage.type->name,
                        .variant = to_json(stage.variant).as_object(),
                        .options = to_json(stage.options).as_object(),
                        .status = name_of(outcome.status),
                        .seconds = outcome.reused_seconds.value_or(outcome.seconds),
                        .reused = outcome.reused_seconds.has_value(),
                        .plugin_sha256 = plugin};
  for (const Edge& edge : stage.inputs) {
    const Stage& source = graph_.stages[edge.stage];
    record.from.push_back({source.id(), source.origin.stage.empty() ? edge.output : source.origin.output});
  }
  for (const Dependency& it : outcome.dependencies) {
    if (it.what == OXIDE_DEPEND_TOOL && !has(names_of(record.tools, &history::Tool::path), it.name))
      record.tools.push_back({it.name, it.note, it.sha256});
  }
  for (Published& it : outcome.outputs) {
    if (it.sha256.empty() && std::filesystem::is_regular_file(it.path)) it.sha256 = sha256_of_file(it.path);
    const OutputType& type = *std::ranges::find(stage.type->outputs, it.output, &OutputType::name);
    record.outputs.push_back({it.output, stage.kind_of(type), it.sha256, std::filesystem::absolute(it.path)});
  }
  return record;
}

history::History Historian::before(std::size_t stage) {
  std::set<std::size_t> seen;
  Plan sources{stage};
  for (std::size_t next = 0; next < sources.size(); ++next) {
    for (const Edge& edge : graph_.stages[sources[next]].inputs) {
      if (seen.insert(edge.stage).second) sources.push_back(edge.stage);
    }
  }
  sources.erase(sources.begin());
  std::ranges::sort(sources, {}, [&](std::size_t index) { return positions_[index]; });
  return of(sources);
}

history::History Historian::of(const Plan& stages) {
  history::History history{.engine = engine_version, .config = to_json(graph_.config)};
  if (packed_) {
    json::value changes = std::exchange(history.config, packed_->config);
    if (!graph_.config.items.empty() && history.config.is_object())
      history.config.as_object()["set"] = changes;
    std::set<std::string_view> wanted;
    for (const std::size_t index : stages) wanted.insert(graph_.stages[index].origin.stage);
    for (std::size_t i = packed_->stages.size(); i-- > 0;) {
      const history::Stage& stage = packed_->stages[i];
      if (!wanted.contains(stage.id)) continue;
      history.stages.push_back(stage);
      for (const history::Source& source : stage.from) wanted.insert(source.stage);
    }
    std::ranges::reverse(history.stages);
  }
  for (const std::size_t index : stages) {
    if (graph_.stages[index].origin.stage.empty()) history.stages.push_back(record(index));
  }
  return history;
}

}  // namespace oxide::core
