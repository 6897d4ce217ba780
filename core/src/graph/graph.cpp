#include "graph/graph.hpp"

#include <algorithm>

#include "graph/instances.hpp"
#include "graph/paths.hpp"
#include "graph/recipes.hpp"

namespace oxide::core {
namespace {

bool same_value(const OptionValue& a, const OptionValue& b) {
  return a.key == b.key && a.text == b.text && std::ranges::equal(a.items, b.items, same_value);
}

/// For a stage that names contestant axes, the contestants of its sources, without files. Empty if a source
/// may bring others.
std::vector<Input> contestants_of(const Graph& graph, const Stage& stage) {
  if (std::ranges::none_of(stage.type->options.children, &OptionType::names_axes)) return {};
  std::vector<Input> contestants;
  std::set<std::string> labels;
  for (const Edge& row : stage.inputs) {
    const Stage& source = graph.stages[row.stage];
    if (!source.type->takes_contestants) return {};
    for (const Edge& edge : source.inputs) {
      if (labels.insert(edge.label).second)
        contestants.push_back({.label = edge.label, .kind = edge.kind, .variant = &edge.variant});
    }
  }
  return contestants;
}

bool run_check(const Graph& graph, const Stage& stage, const OptionValue& options,
               const Environment& environment,
               const std::function<void(const Stage&, const Message&)>& on_report) {
  bool explained = false;
  const auto report = [&](Message message) {
    explained = explained || message.level == Level::Error;
    if (message.level <= Level::Warning && message.place.file.empty()) message.place = place_of(stage.at);
    on_report(stage, message);
  };
  const Call call{.type = stage.type,
                  .callback = stage.type->check,
                  .label = stage.name,
                  .options = &options,
                  .inputs = contestants_of(graph, stage),
                  .config_dir = stage.config_dir,
                  .environment = environment,
                  .variant = &stage.variant};
  const auto listen = [&](const Notice& notice) {
    if (const auto* message = std::get_if<Message>(&notice)) report(*message);
  };
  if (invoke(call, listen) == OXIDE_OK) return true;
  if (!explained) report({Level::Error, stage.type->name + " rejected its options without saying why"});
  return false;
}

}  // namespace

std::string kind_of(const OutputType& output, const OptionValue& options) {
  if (!output.kind.empty()) return output.kind;
  const OptionValue* kind = options.find(output.kind_option);
  return kind != nullptr ? kind->text : std::string();
}

std::string Stage::kind_of(const OutputType& output) const {
  return core::kind_of(output, options);
}

std::vector<const OptionValue*> Stage::all_options() const {
  std::vector<const OptionValue*> all{&options};
  for (const Edge& edge : inputs) {
    if (!edge.options.items.empty() && !same_value(edge.options, options)) all.push_back(&edge.options);
  }
  return all;
}

std::optional<double> Stage::timeout() const {
  const OptionValue* value = options.find(timeout_option);
  return value != nullptr ? std::optional(value->number) : std::nullopt;
}

Graph build_graph(const Config& config, const Registry& registry) {
  Graph graph{.config_dir = config.folder,
              .config = to_node(config),
              .sweep = resolve_stages(config, registry),
              .config_files = config.files};
  if (config.pack) graph.packed_history = config.pack->history;
  instantiate(graph, registry);
  check_written_paths(graph);
  return graph;
}

bool run_checks(const Graph& graph, const Environment& environment,
                const std::function<void(const Stage&, const Message&)>& on_report) {
  bool all_passed = true;
  for (const Stage& stage : graph.stages) {
    if (stage.type->check == nullptr) continue;
    for (const OptionValue* options : stage.all_options())
      all_passed = run_check(graph, stage, *options, environment, on_report) && all_passed;
  }
  return all_passed;
}

std::vector<const OptionValue*> paths_in(const OptionValue& options) {
  if (options.is_path()) return {&options};
  std::vector<const OptionValue*> paths;
  for (const OptionValue& item : options.items) std::ranges::copy(paths_in(item), std::back_inserter(paths));
  return paths;
}

std::vector<const OptionValue*> paths_in(const Stage& stage) {
  std::vector<const OptionValue*> paths;
  for (const OptionValue* options : stage.all_options())
    std::ranges::copy(paths_in(*options), std::back_inserter(paths));
  return paths;
}

}  // namespace oxide::core
