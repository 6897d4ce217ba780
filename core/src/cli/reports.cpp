// The commands `merge` and `diff`. Only their stages know what is in a report.
#include <oxide/support/files.hpp>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "cli/json_report.hpp"
#include "run/owned_folder.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

std::vector<Outcome> run_builtin(const Engine& engine, const char* config, std::vector<Override> overrides,
                                 const TemporaryFolder& out) {
  const Graph graph = engine.load(engine.environment().home / share_path / config, std::move(overrides));
  return run_plan(graph, graph.order,
                  {.environment = engine.environment(), .out = out.path(), .quiet = true});
}

/// Copies the outputs into `folder`, which may hold other files too.
void deliver(Outcome& outcome, const fs::path& folder) {
  for (const Published& output : outcome.outputs) {
    const fs::path copy = folder / output.path.filename();
    if (!fs::is_directory(output.path)) {
      write_file(copy, read_file(output.path));
      continue;
    }
    replace_folder(copy, Content::Outputs,
                   [&](const fs::path& draft) { fs::copy(output.path, draft, fs::copy_options::recursive); });
  }
  outcome.move_mentions(outcome.folder, folder);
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

  std::vector<Override> overrides{reports};
  if (arguments.winners)
    overrides.push_back(literal_override({"merge", "winners"}, *arguments.winners, "--winners"));

  const TemporaryFolder out;
  std::vector<Outcome> outcomes = run_builtin(engine, "merge.yaml", std::move(overrides), out);
  if (outcomes.back().has_outputs()) {
    deliver(outcomes.back(), folder);
  } else {
    print_diagnostic("nothing was merged\n");
  }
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
  if (arguments.json && !outcomes.back().has_outputs())
    print(json_report(exit_status(outcomes), {Level::Error, outcomes.back().failure()}));
  print_results(outcomes);
  return exit_status(outcomes);
}

}  // namespace oxide::core
