#include "graph/edges.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

namespace oxide::core {
namespace {

using Indices = std::map<std::string, std::size_t>;

std::string subject(const Stage& stage) {
  return "stage " + quote(stage.label) + " (" + stage.type->name + ")";
}

Edge read_edge(const Graph& graph, const Indices& indices, const Node& source) {
  if (!source.is_scalar()) {
    throw UsageError(source.at, "a source must be the name of a stage, not " + source.describe(),
                     "write STAGE or STAGE.OUTPUT");
  }
  const auto dot = source.text.find('.');
  const std::string label = source.text.substr(0, dot);
  const auto found = indices.find(label);
  if (found == indices.end()) {
    throw UsageError(source.at, "the config has no stage " + quote(label),
                     label.find_first_of(", ") != std::string::npos
                         ? "write several sources as a list: [a, b]"
                         : suggest(label, names_of(graph.stages, &Stage::label), "stages"));
  }
  const Stage& producer = graph.stages[found->second];
  const std::vector<OutputType>& outputs = producer.type->outputs;
  if (outputs.empty()) throw UsageError(source.at, subject(producer) + " has no outputs");
  const std::string name = dot == std::string::npos ? outputs.front().name : source.text.substr(dot + 1);
  const auto output = std::ranges::find(outputs, name, &OutputType::name);
  if (output == outputs.end()) {
    throw UsageError(source.at, subject(producer) + " has no output " + quote(name),
                     suggest(name, names_of(outputs, &OutputType::name), "outputs"));
  }
  return {source.text, found->second, name, producer.kind_of(*output), source.at};
}

std::string missing_source_fix(const Graph& graph, const Stage& stage) {
  for (const Stage& other : graph.stages) {
    if (&other != &stage && !other.type->outputs.empty() &&
        stage.type->takes(other.kind_of(other.type->outputs.front()))) {
      return "add 'from: " + other.label + "'";
    }
  }
  return "add a stage that makes it, and name that stage in 'from'";
}

void check_count(const Graph& graph, const Stage& stage, const std::vector<Node>& sources) {
  const StageType& type = *stage.type;
  if (type.input_kinds.empty()) {
    if (!sources.empty())
      throw UsageError(sources[0].at, subject(stage) + " takes no input", "remove 'from'");
  } else if (sources.empty() && !type.input_optional) {
    throw UsageError(stage.at, subject(stage) + " needs an input of kind " + join(type.input_kinds, " or "),
                     missing_source_fix(graph, stage));
  } else if (sources.size() > 1 && !type.many_inputs) {
    throw UsageError(sources[1].at, subject(stage) + " takes one input",
                     "add one such stage for each source");
  }
}

/// The shortest chain of stage types from `kind` to something that `consumer` takes.
Names find_bridge(const std::string& kind, const StageType& consumer, const Registry& registry) {
  std::deque<std::pair<std::string, Names>> queue{{kind, {}}};
  std::set<std::string> seen{kind};
  for (; !queue.empty(); queue.pop_front()) {
    const auto& [reached, chain] = queue.front();
    if (consumer.takes(reached)) return chain;
    for (const auto& [name, type] : registry.types()) {
      if (!has(type.input_kinds, reached) || type.outputs.empty()) continue;
      if (!seen.insert(type.outputs.front().kind).second) continue;
      queue.emplace_back(type.outputs.front().kind, chain).second.push_back(name);
    }
  }
  return {};
}

std::string mismatch_fix(const Graph& graph, const Stage& stage, const Edge& edge, const Registry& registry) {
  const Stage& producer = graph.stages[edge.stage];
  for (const OutputType& output : producer.type->outputs) {
    if (stage.type->takes(producer.kind_of(output))) {
      return "did you mean " + quote(producer.label + "." + output.name) + "?";
    }
  }
  const Names bridge = find_bridge(edge.kind, *stage.type, registry);
  if (!bridge.empty()) return "put " + join(bridge, ", then ") + " between them";
  const std::string kind = closest(edge.kind, stage.type->input_kinds);
  if (!kind.empty()) return "did you mean the kind " + quote(kind) + "?";
  return "no stage turns the one into the other; take another source";
}

}  // namespace

void connect_stages(Graph& graph, const std::vector<Node>& sources) {
  Indices indices;
  for (std::size_t i = 0; i < graph.stages.size(); ++i) indices[graph.stages[i].label] = i;
  for (std::size_t i = 0; i < graph.stages.size(); ++i) {
    Stage& stage = graph.stages[i];
    const Node& from = sources[i];
    const std::vector<Node> written = from.is_scalar() ? std::vector{from} : from.items;
    check_count(graph, stage, written);
    std::set<std::string> labels;
    for (const Node& source : written) {
      Edge edge = read_edge(graph, indices, source);
      if (from.is_map()) edge.label = source.key;
      if (!labels.insert(edge.label).second) {
        throw UsageError(source.at, quote(edge.label) + " is given twice", "remove one");
      }
      stage.inputs.push_back(std::move(edge));
    }
  }
}

void check_kinds(const Graph& graph, const Registry& registry) {
  for (const Stage& stage : graph.stages) {
    for (const Edge& edge : stage.inputs) {
      if (stage.type->takes(edge.kind)) continue;
      throw UsageError(edge.at,
                       subject(stage) + " takes " + join(stage.type->input_kinds, " or ") + ", but " +
                           quote(edge.label) + " is " + edge.kind,
                       mismatch_fix(graph, stage, edge, registry));
    }
  }
}

}  // namespace oxide::core
