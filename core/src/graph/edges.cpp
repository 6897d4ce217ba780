#include "graph/edges.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace oxide::core {
namespace {

std::string subject(const std::string& name, const StageType& type) {
  return "stage " + quote(name) + " (" + type.name + ")";
}

Link read_link(const Sweep& sweep, const StageIndices& indices, const Node& source) {
  if (!source.is_scalar()) {
    throw UsageError(source.at, "a source must be the name of a stage, not " + source.describe(),
                     "write STAGE or STAGE.OUTPUT");
  }
  const auto dot = source.text.find('.');
  const std::string name = source.text.substr(0, dot);
  const auto found = indices.find(name);
  if (found == indices.end()) {
    throw UsageError(source.at, "the config has no stage " + quote(name),
                     name.find_first_of(", ") != std::string::npos
                         ? "write several sources as a list: [a, b]"
                         : suggest(name, names_of(sweep.stages, &SweptStage::name), "stages"));
  }
  if (source.text.ends_with('.'))
    throw UsageError(source.at, "no output follows the '.'", "write STAGE or STAGE.OUTPUT");
  return {source.text, found->second, dot == std::string::npos ? "" : source.text.substr(dot + 1), source.at};
}

std::string missing_source_fix(const Sweep& sweep, const SweptStage& stage, const StageType& type) {
  for (const SweptStage& other : sweep.stages) {
    if (&other == &stage || other.recipes.empty()) continue;
    const Recipe& recipe = other.recipes.front();
    if (!recipe.type->outputs.empty() && type.takes(kind_of(recipe.type->outputs.front(), recipe.options)))
      return "add 'from: " + other.name + "'";
  }
  return "add a stage that makes it, and name that stage in 'from'";
}

void check_count(const Sweep& sweep, const SweptStage& stage, const StageType& type,
                 const std::vector<Node>& sources) {
  const std::string who = subject(stage.name, type);
  if (type.input_kinds.empty()) {
    if (!sources.empty()) throw UsageError(sources[0].at, who + " takes no input", "remove 'from'");
  } else if (sources.empty() && !type.input_optional) {
    throw UsageError(stage.at, who + " needs an input of kind " + join(type.input_kinds, " or "),
                     missing_source_fix(sweep, stage, type));
  } else if (sources.size() > 1 && !type.many_inputs) {
    throw UsageError(sources[1].at, who + " takes one input", "add one such stage for each source");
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
      return "did you mean " + quote(producer.name + "." + output.name) + "?";
    }
  }
  const Names bridge = find_bridge(edge.kind, *stage.type, registry);
  if (!bridge.empty()) return "put " + join(bridge, ", then ") + " between them";
  const std::string kind = closest(edge.kind, stage.type->input_kinds);
  if (!kind.empty()) return "did you mean the kind " + quote(kind) + "?";
  return "no stage turns the one into the other; take another source";
}

}  // namespace

std::vector<Link> read_links(const Sweep& sweep, const StageIndices& indices, const SweptStage& stage,
                             const StageType& type, const Node& from) {
  const std::vector<Node> written = from.is_scalar() ? std::vector{from} : from.items;
  check_count(sweep, stage, type, written);
  std::vector<Link> links;
  std::set<std::string> labels;
  for (const Node& source : written) {
    Link& link = links.emplace_back(read_link(sweep, indices, source));
    if (from.is_map()) link.label = source.key;
    if (!labels.insert(link.label).second)
      throw UsageError(source.at, quote(link.label) + " is given twice", "remove one");
  }
  return links;
}

Edge connect(const Graph& graph, const Stage& consumer, const Link& link, std::size_t source,
             const Registry& registry) {
  const Stage& producer = graph.stages[source];
  if (producer.type->is_missing)
    return {link.label, source, link.output, consumer.type->input_kinds.front(), link.at};
  const std::vector<OutputType>& outputs = producer.type->outputs;
  if (outputs.empty()) throw UsageError(link.at, subject(producer.name, *producer.type) + " has no outputs");
  const std::string& name = link.output.empty() ? outputs.front().name : link.output;
  const auto output = std::ranges::find(outputs, name, &OutputType::name);
  if (output == outputs.end()) {
    throw UsageError(link.at, subject(producer.name, *producer.type) + " has no output " + quote(name),
                     suggest(name, names_of(outputs, &OutputType::name), "outputs"));
  }
  Edge edge{link.label, source, name, producer.kind_of(*output), link.at};
  if (consumer.type->takes(edge.kind)) return edge;
  throw UsageError(edge.at,
                   subject(consumer.name, *consumer.type) + " takes " +
                       join(consumer.type->input_kinds, " or ") + ", but " + quote(edge.label) + " is " +
                       edge.kind,
                   mismatch_fix(graph, consumer, edge, registry));
}

}  // namespace oxide::core
