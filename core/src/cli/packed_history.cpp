#include "cli/packed_history.hpp"

#include <set>
#include <utility>

#include "run/history.hpp"

namespace oxide::core {
namespace {

void remove_places(json::value& value, const Graph& graph) {
  if (json::object* object = value.if_object()) {
    for (auto& item : *object) remove_places(item.value(), graph);
  } else if (json::array* array = value.if_array()) {
    for (json::value& item : *array) remove_places(item, graph);
  } else if (value.is_string()) {
    value = without_places(std::string(value.get_string()), graph);
  }
}

/// For each stage, the kinds that the carried stages after it list in `history_kinds`.
std::vector<std::set<std::string>> wanted_kinds(const Graph& graph, const Plan& ran) {
  const std::set<std::size_t> has_run(ran.begin(), ran.end());
  std::vector<std::set<std::string>> wanted(graph.stages.size());
  for (std::size_t position = graph.order.size(); position-- > 0;) {
    const std::size_t index = graph.order[position];
    const Names& own = graph.stages[index].type->history_kinds;
    for (const Edge& edge : graph.stages[index].inputs) {
      wanted[edge.stage].insert(wanted[index].begin(), wanted[index].end());
      if (!has_run.contains(index)) wanted[edge.stage].insert(own.begin(), own.end());
    }
  }
  return wanted;
}

}  // namespace

history::History pack_history(const Graph& graph, const Plan& ran, const std::vector<Outcome>& outcomes,
                              PackedFiles& files) {
  Historian historian(graph);
  for (const std::size_t index : ran) historian.note(index, outcomes[index]);
  history::History history = historian.of(ran);
  remove_places(history.config, graph);
  const std::vector<std::set<std::string>> wanted = wanted_kinds(graph, ran);
  std::map<std::string, std::size_t> indices;
  for (const std::size_t index : ran) indices[graph.stages[index].id()] = index;
  for (history::Stage& record : history.stages) {
    for (auto& option : record.options) remove_places(option.value(), graph);
    for (history::Tool& tool : record.tools) {
      tool.path = without_home(tool.path);
      tool.version = without_home(tool.version);
    }
    const std::size_t index = indices.at(record.id);
    for (history::Output& output : record.outputs) {
      output.path = wanted[index].contains(output.kind)
                        ? files.add_artifact(record.id, *outcomes[index].find(output.name))
                        : "";
    }
  }
  return history;
}

std::string without_places(std::string text, const Graph& graph) {
  const std::string folder = graph.config_dir.string();
  if (text == folder) return ".";
  return without_home(folder.size() > 1 ? replaced(std::move(text), folder + "/", "") : std::move(text));
}

}  // namespace oxide::core
