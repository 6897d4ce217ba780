// The commands `merge` and `diff`. Only their stages know what is in a report.
#include <oxide/support/files.hpp>

#include "base/console.hpp"
#include "cli/commands.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

std::vector<Outcome> run_builtin(const Engine& engine, const char* config, std::vector<Override> overrides,
                                 const TemporaryFolder& out) {
  const Graph graph = engine.load(engine.environment().home / share_path / config, std::move(overrides));
  return run_plan(graph, graph.order,
                  {.environment = engine.environment(), .out = out.path(), .quiet = true});
}

}  // namespace

int command_merge(const Engine& engine) {
  const Arguments& arguments = engine.arguments();
  const fs::path folder = arguments.output;
  if (std::error_code ignored;
      fs::exists(folder, ignored) ? !fs::is_directory(folder, ignored) : folder.extension() == ".json") {
    throw UsageError("-o: " + quote(arguments.output) + " is not a folder",
                     "name the folder to write the report's files in");
  }
  Override reports = literal_override({"merge", "reports"}, "", "");
  reports.value.shape = Node::Shape::List;
  for (const std::string& path : arguments.operands)
    reports.value.items.push_back(literal_override({}, path, "").value);

  const TemporaryFolder out;
  const std::vector<Outcome> outcomes = run_builtin(engine, "merge.yaml", {reports}, out);
  const Outcome& merged = outcomes.back();
  for (const Published& output : merged.outputs)
    write_file(folder / output.path.filename(), read_file(output.path));
  print_diagnostic(merged.has_outputs() ? "the merged report is in " + folder.string() + "\n"
                                        : "nothing was merged\n");
  print_results(outcomes);
  return exit_status(outcomes);
}

int command_diff(const Engine& engine) {
  const Arguments& arguments = engine.arguments();
  std::vector<Override> overrides{literal_override({"diff", "before"}, arguments.operands.at(0), ""),
                                  literal_override({"diff", "after"}, arguments.operands.at(1), "")};
  if (arguments.fail_over)
    overrides.push_back(literal_override({"diff", "fail_over"}, *arguments.fail_over, "--fail-over"));
  if (arguments.json) overrides.push_back(literal_override({"diff", "json"}, "true", "--json"));

  const TemporaryFolder out;
  const std::vector<Outcome> outcomes = run_builtin(engine, "diff.yaml", std::move(overrides), out);
  print_results(outcomes);
  return exit_status(outcomes);
}

}  // namespace oxide::core
