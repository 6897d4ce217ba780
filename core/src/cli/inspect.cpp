// The commands `check`, `graph` and `show`.
#include <algorithm>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "run/history.hpp"

namespace oxide::core {
namespace {

std::string counted(std::size_t count, const std::string& noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

void add_once(Names& names, const std::string& name) {
  if (!has(names, name)) names.push_back(name);
}

/// All the runs of one of the config's stages.
struct Summary {
  std::string name;
  Names uses;
  Names sources;
  std::vector<std::pair<std::string, Names>> kinds_from;  ///< For each edge of the drawing, by stage.
  Names kinds;
  std::size_t runs = 0;
  AxisSet axes = 0;
  std::set<std::size_t> input_counts;  ///< If it gathers.
  bool takes_rows = false;
};

void add_run(Summary& summary, const Graph& graph, const Stage& stage) {
  const bool is_new_type = !has(summary.uses, stage.type->name);
  add_once(summary.uses, stage.type->name);
  ++summary.runs;
  summary.axes |= stage.axes;
  for (const OutputType& output : stage.type->outputs) {
    if (summary.runs == 1) summary.kinds.push_back(stage.kind_of(output));
    if (is_new_type || output.kind.empty()) add_once(summary.kinds, stage.kind_of(output));
  }
  for (const Edge& edge : stage.inputs) {
    const std::string& source = graph.stages[edge.stage].name;
    auto known = std::ranges::find(summary.kinds_from, source, [](const auto& it) { return it.first; });
    if (known == summary.kinds_from.end()) known = summary.kinds_from.insert(known, {source, {}});
    add_once(known->second, edge.kind);
  }
  if (stage.type->takes_contestants || stage.type->takes_all_variants)
    summary.input_counts.insert(stage.inputs.size());
  summary.takes_rows = stage.type->takes_all_variants;
}

/// Sources first.
std::vector<Summary> summarize(const Graph& graph) {
  std::vector<Summary> summaries;
  std::map<std::string, std::size_t> indices;
  for (const std::size_t index : graph.order) {
    const Stage& stage = graph.stages[index];
    if (indices.emplace(stage.name, summaries.size()).second) summaries.push_back({.name = stage.name});
    add_run(summaries[indices[stage.name]], graph, stage);
  }
  for (const SweptStage& stage : graph.sweep.stages) {
    for (const Recipe& recipe : stage.recipes) {
      for (const Link& link : recipe.links) add_once(summaries[indices.at(stage.name)].sources, link.label);
    }
  }
  return summaries;
}

/// "6 runs by n, arch; 3 contestants each". Nothing outside a sweep.
std::string describe_runs(const Summary& summary, const Sweep& sweep) {
  if (sweep.axes.empty()) return {};
  std::string text = counted(summary.runs, "run");
  if (summary.runs > 1 && summary.axes != 0) text += " by " + join(sweep.names_in(summary.axes), ", ");
  if (summary.input_counts.empty()) return text;
  const std::size_t least = *summary.input_counts.begin();
  const std::size_t most = *summary.input_counts.rbegin();
  return concat(text, "; ", least < most ? concat(least, " to ") : "",
                counted(most, summary.takes_rows ? "row" : "contestant"), summary.runs > 1 ? " each" : "");
}

std::string list_axes(const Sweep& sweep) {
  std::string out;
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    std::set<std::string_view> seen;
    Names values;
    for (const Variant& variant : sweep.variants) {
      if (seen.insert(variant.values[axis]).second) values.push_back(variant.values[axis]);
    }
    out += sweep.axes[axis] + ": " + listing(values) + "\n";
  }
  return out.empty() ? out : out + "\n";
}

std::string as_text(const Graph& graph) {
  const std::vector<Summary> summaries = summarize(graph);
  std::size_t name_width = 0;
  std::size_t use_width = 0;
  for (const Summary& it : summaries) {
    name_width = std::max(name_width, it.name.size());
    use_width = std::max(use_width, join(it.uses, "|").size());
  }
  std::string out = list_axes(graph.sweep);
  for (const Summary& it : summaries) {
    std::string line = it.name;
    line.resize(name_width + 2, ' ');
    line += join(it.uses, "|");
    line.resize(name_width + use_width + 4, ' ');
    if (!it.sources.empty()) line += "from " + join(it.sources, ", ") + " ";
    if (!it.kinds.empty()) line += "-> " + join(it.kinds, ", ") + " ";
    if (const std::string runs = describe_runs(it, graph.sweep); !runs.empty()) line += " (" + runs + ")";
    out += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return out;
}

std::string as_dot(const Graph& graph) {
  std::ostringstream out;
  out << "digraph pipeline {\n  rankdir=LR;\n  node [shape=box];\n";
  for (const Summary& it : summarize(graph)) {
    const std::string runs = describe_runs(it, graph.sweep);
    const std::string label =
        concat(std::quoted(concat(it.name, " (", join(it.uses, "|"), ")", runs.empty() ? "" : "\n", runs)));
    out << "  " << std::quoted(it.name) << " [label=" << replaced(label, "\n", "\\n")
        << (it.runs > 1 ? ", shape=box3d" : "") << "];\n";
    for (const auto& [source, kinds] : it.kinds_from) {
      out << "  " << std::quoted(source) << " -> " << std::quoted(it.name)
          << " [label=" << std::quoted(join(kinds, ", ")) << "];\n";
    }
  }
  out << "}\n";
  return out.str();
}

/// What the stage that gathers the most takes; with none, the launches.
std::size_t count_rows(const Graph& graph) {
  std::size_t gathered = 0;
  std::size_t launches = 0;
  for (const Stage& stage : graph.stages) {
    if (stage.type->takes_all_variants) gathered = std::max(gathered, stage.inputs.size());
    if (stage.type->launches) ++launches;
  }
  return gathered > 0 ? gathered : launches;
}

}  // namespace

int command_check(const Engine& engine) {
  const Graph graph = engine.load(engine.arguments().operand);
  Names counts{counted(graph.sweep.stages.size(), "stage")};
  if (!graph.sweep.axes.empty()) {
    counts.push_back(counted(graph.sweep.variants.size(), "variant"));
    if (const std::size_t rows = count_rows(graph); rows > 0) counts.push_back(counted(rows, "row"));
    counts.push_back(counted(graph.stages.size(), "stage run"));
  }
  print(engine.arguments().operand + ": ok, " + join(counts, ", ") + "\n");
  return 0;
}

int command_graph(const Engine& engine) {
  const Graph graph = engine.load(engine.arguments().operand);
  print(engine.arguments().dot ? as_dot(graph) : as_text(graph));
  return 0;
}

int command_show(const Engine& engine) {
  std::vector<Override> overrides;
  for (const std::string& assignment : engine.arguments().sets)
    overrides.push_back(parse_override(assignment));
  const Config config = make_config(read_yaml_file(engine.arguments().operand), overrides);
  json::array files;
  for (const std::filesystem::path& file : config.files) files.emplace_back(file.string());
  const json::object document{
      {"format", "oxide-config"}, {"version", 1}, {"files", files}, {"config", to_json(to_node(config))}};
  print(json::serialize(document) + "\n");
  return 0;
}

}  // namespace oxide::core
