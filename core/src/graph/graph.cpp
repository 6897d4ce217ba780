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
