// The commands `check` and `graph`.
#include <algorithm>
#include <iomanip>
#include <sstream>

#include "base/console.hpp"
#include "cli/commands.hpp"

namespace oxide::core {
namespace {

std::string as_text(const Graph& graph) {
  std::size_t label_width = 0;
  std::size_t use_width = 0;
  for (const Stage& stage : graph.stages) {
    label_width = std::max(label_width, stage.label.size());
    use_width = std::max(use_width, stage.type->name.size());
  }
  std::string out;
  for (const std::size_t index : graph.order) {
    const Stage& stage = graph.stages[index];
    std::string line = stage.label;
    line.resize(label_width + 2, ' ');
    line += stage.type->name;
    line.resize(label_width + use_width + 4, ' ');
    if (!stage.inputs.empty()) line += "from " + join(names_of(stage.inputs, &Edge::label), ", ") + " ";
    Names kinds;
    kinds.reserve(stage.type->outputs.size());
    for (const OutputType& output : stage.type->outputs) kinds.push_back(stage.kind_of(output));
    if (!kinds.empty()) line += "-> " + join(kinds, ", ");
    out += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return out;
}

std::string as_dot(const Graph& graph) {
  std::ostringstream out;
  out << "digraph pipeline {\n  rankdir=LR;\n  node [shape=box];\n";
  for (const Stage& stage : graph.stages) {
    out << "  " << std::quoted(stage.label)
        << " [label=" << std::quoted(stage.label + " (" + stage.type->name + ")") << "];\n";
    for (const Edge& edge : stage.inputs) {
      out << "  " << std::quoted(graph.stages[edge.stage].label) << " -> " << std::quoted(stage.label)
          << " [label=" << std::quoted(edge.kind) << "];\n";
    }
  }
  out << "}\n";
  return out.str();
}

}  // namespace

int command_check(const Engine& engine) {
  const std::size_t count = engine.load(engine.arguments().operand).stages.size();
  print(concat(engine.arguments().operand, ": ok, ", count, count == 1 ? " stage\n" : " stages\n"));
  return 0;
}

int command_graph(const Engine& engine) {
  const Graph graph = engine.load(engine.arguments().operand);
  print(engine.arguments().dot ? as_dot(graph) : as_text(graph));
  return 0;
}

}  // namespace oxide::core
