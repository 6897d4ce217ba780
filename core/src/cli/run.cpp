// The commands `run` and `compile`.
#include <algorithm>
#include <oxide/support/files.hpp>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "cli/json_report.hpp"
#include "cli/shard_folder.hpp"
#include "run/resume.hpp"
#include "run/sweep_record.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

std::string summary(const Graph& graph, const std::vector<Outcome>& outcomes, const fs::path& out) {
  Names failed;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Status status = outcomes[i].status;
    if (status == Status::Failed || status == Status::BadConfig || status == Status::CheckFailed) {
      failed.push_back(graph.stages[i].label);
    }
  }
  return (failed.empty() ? "" : "failed: " + listing(failed) + "; ") + "outputs are in " + out.string() +
         "\n";
}

/// A backend is a stage named ptx-NAME that makes PTX.
void check_backend(const Registry& registry, const std::string& backend) {
  Names backends;
  for (const auto& [name, type] : registry.types()) {
    if (name.starts_with("ptx-") && type.makes("ptx") && !type.takes("ptx"))
      backends.push_back(name.substr(4));
  }
  if (has(backends, backend)) return;
  throw UsageError("there is no backend " + quote(backend), suggest(backend, backends, "backends"));
}

std::vector<Override> compile_overrides(const Engine& engine) {
  const Arguments& arguments = engine.arguments();
  std::vector<Override> overrides{literal_override({"mir", "source"}, arguments.operand, "")};
  if (!arguments.backend.empty()) {
    check_backend(engine.registry(), arguments.backend);
    overrides.push_back(literal_override({"backend"}, arguments.backend, "--backend"));
  }
  if (!arguments.arch.empty()) overrides.push_back(literal_override({"arch"}, arguments.arch, "--arch"));
  if (arguments.winners)
    overrides.push_back(literal_override({"pick", "winners"}, *arguments.winners, "--winners"));
  return overrides;
}

void check_compile_output(const Arguments& arguments) {
  std::error_code ignored;
  const fs::path output = arguments.output;
  if (fs::is_directory(output, ignored) || !output.has_filename()) {
    throw UsageError("-o: " + quote(arguments.output) + " is a folder",
                     "name the file to write, such as kernel.ptx");
  }
  if (fs::equivalent(arguments.operand, output, ignored) || output.extension() == ".rs") {
    throw UsageError("-o: " + quote(arguments.output) + " is Rust source",
                     "name the file to write, such as kernel.ptx");
  }
  if (arguments.winners && fs::equivalent(*arguments.winners, output, ignored)) {
    throw UsageError("-o: " + quote(arguments.output) + " is the record of winners",
                     "name the file to write, such as kernel.ptx");
  }
}

}  // namespace

int command_run(const Engine& engine) {
  const Arguments& arguments = engine.arguments();
  const std::optional<Shard> shard =
      arguments.shard ? std::optional(parse_shard(*arguments.shard)) : std::nullopt;
  Graph graph = engine.load_despite_faults(arguments.operand);
  Plan plan = plan_until(graph, arguments.until);
  const fs::path out =
      arguments.out.empty() ? default_out(arguments.operand, shard) : fs::path(arguments.out);
  const Deal deal(graph, shard ? shard->count : 1);
  RunOptions options{engine.environment(), out, arguments.jobs};
  options.cache = engine.cache_options();
  options.resume = arguments.resume;
  options.sweeps = describe_sweeps(graph, plan, deal, shard);
  if (shard) plan = deal.narrow(graph, plan, shard->index);
  if (shard && plan.empty())
    print_diagnostic(concat("shard ", shard->index, "/", shard->count, " has no rows\n"));
  reserve_out(out, shard);
  const std::vector<Outcome> outcomes = run_plan(graph, plan, options);
  if (arguments.resume) print_diagnostic(describe_resumed(graph, outcomes));
  print_diagnostic(summary(graph, outcomes, out));
  if (arguments.json) {
    print(json_report(graph, outcomes));
  } else {
    print_results(outcomes);
  }
  return exit_status(outcomes);
}

int command_compile(const Engine& engine) {
  const Arguments& arguments = engine.arguments();
  check_compile_output(arguments);
  const char* config = arguments.winners ? "compile-winners.yaml" : "compile.yaml";
  const Graph graph = engine.load(engine.environment().home / share_path / config, compile_overrides(engine));
  return engine.run_aside(graph, graph.order, true, [&](const std::vector<Outcome>& outcomes) {
    const StageType& backend = *graph.stages.back().type;
    const Published* ptx =
        backend.outputs.empty() ? nullptr : outcomes.back().find(backend.outputs.front().name);
    if (ptx == nullptr) throw std::runtime_error(backend.name + " made no PTX");
    const std::string text = read_file(ptx->path);
    if (arguments.output == "-" || arguments.output == "/dev/stdout") {
      print(text);
    } else {
      write_file(arguments.output, text);
    }
    return 0;
  });
}

}  // namespace oxide::core
