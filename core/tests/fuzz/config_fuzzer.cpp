// Any text gives a UsageError or a graph. The stage types are those of the plugins in OXIDE_PLUGIN_PATH.
//
// Comments in the input say what a command line and other files would:
//   #in examples/histogram   the folder of this checkout that the config is in
//   #set NAME=VALUE          one --set
//   #--- base.yaml           the rest is that file, beside a config that is then in a temporary folder
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <oxide/support/files.hpp>
#include <sstream>

#include "graph/plan.hpp"
#include "graph/shard.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

void require(bool holds, const char* otherwise) {
  if (holds) return;
  std::cerr << otherwise << '\n';
  std::abort();
}

const Registry& registry() {
  static const Registry* const all = [] {
    auto* made = new Registry;
    if (const char* folder = std::getenv("OXIDE_PLUGIN_PATH")) made->load_folder(folder);
    require(!made->types().empty(), "set OXIDE_PLUGIN_PATH to the folder of the built-in plugins");
    return made;
  }();
  return *all;
}

Names directives(const std::string& text, std::string_view prefix) {
  Names found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(prefix)) found.push_back(line.substr(prefix.size()));
  }
  return found;
}

Node read(const std::string& text) {
  constexpr std::string_view separator = "#--- base.yaml\n";
  if (const std::size_t at = text.find(separator); at != std::string::npos) {
    static const TemporaryFolder folder;
    std::ofstream(folder.path() / "c.yaml") << text.substr(0, at);
    std::ofstream(folder.path() / "base.yaml") << text.substr(at + separator.size());
    return read_yaml_file(folder.path() / "c.yaml");
  }
  fs::path folder = OXIDE_SOURCE_DIR;
  for (const std::string& name : directives(text, "#in ")) {
    std::error_code ignored;
    if (name.find('.') == std::string::npos && !name.starts_with('/') &&
        fs::is_directory(folder / name, ignored))
      folder /= name;
  }
  return parse_yaml(text, {.name = "c.yaml", .folder = folder, .is_file = true});
}

void check(const Graph& graph) {
  require(graph.order.size() == graph.stages.size(), "the order leaves out a stage");
  std::set<std::string> labels;
  std::set<std::size_t> earlier;
  for (const std::size_t index : graph.order) {
    const Stage& stage = graph.stages.at(index);
    require(labels.insert(stage.label).second, "two stages have one label");
    require(!stage.label.empty() && stage.label != "." && stage.label != ".." &&
                stage.label.find_first_of(std::string_view("/\0", 2)) == std::string::npos,
            "a label is not the name of a folder");
    for (const Edge& edge : stage.inputs)
      require(earlier.contains(edge.stage), "a stage precedes its source");
    earlier.insert(index);
  }
  plan_before_launch(graph);
  write_yaml(graph.config);
  const Deal deal(graph, 3);
}

}  // namespace
}  // namespace oxide::core

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  oxide::core::registry();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace oxide::core;
  const std::string text(reinterpret_cast<const char*>(data), size);
  try {
    std::vector<Override> overrides;
    for (const std::string& assignment : directives(text, "#set "))
      overrides.push_back(parse_override(assignment));
    check(build_graph(make_config(read(text), overrides), registry()));
  } catch (const UsageError& error) {
    require(!error.message().text.empty() && !render(error.message()).empty(), "an error says nothing");
  }
  return 0;
}
