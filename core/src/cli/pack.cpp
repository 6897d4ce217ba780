// The command `pack`.
#include <algorithm>
#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "cli/pack_script.hpp"
#include "cli/packed_config.hpp"
#include "run/owned_folder.hpp"
#include "run/worker_pool.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

void copy_into(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  fs::copy(from, to, fs::copy_options::recursive);
}

/// Without symbols, if there is a `strip` to take them out.
void copy_binary(const fs::path& from, const fs::path& to) {
  copy_into(from, to);
  try {
    run_checked({.arguments = {"strip", "--strip-unneeded", to.string()}});
  } catch (const Error&) {
    fs::copy_file(from, to, fs::copy_options::overwrite_existing);
  }
}

void copy_plugins(const Registry& registry, const std::set<std::string>& stage_types,
                  const fs::path& folder) {
  std::set<fs::path> files;
  for (const std::string& name : stage_types) files.insert(registry.require(name).file);
  for (const fs::path& file : files) {
    fs::path copy = folder / file.filename();
    while (fs::exists(copy)) copy = folder / (copy.stem().string() + "_.so");
    copy_binary(file, copy);
  }
}

void check_target(const fs::path& target, const Graph& graph) {
  const std::string fix = "name a new folder, an empty one or an earlier pack";
  if (is_foreign(target, Content::Pack))
    throw UsageError("-o: " + target.string() + " exists and is not a pack", fix);
  if (is_within(fs::current_path(), target)) {
    throw UsageError("-o: a pack cannot replace the current folder", "run the command from outside it");
  }
  for (const Stage& stage : graph.stages) {
    for (const OptionValue* path : paths_in(stage)) {
      if (!is_within(path->text, target)) continue;
      throw UsageError(path->at, "this path is inside the folder that the pack replaces",
                       "choose another with -o");
    }
  }
}

/// Without those that failed. Empty if one of them is not made until the pack runs.
std::vector<Input> known_inputs(const Stage& stage, const std::vector<Outcome>& outcomes) {
  std::vector<Input> inputs;
  for (const Edge& edge : stage.inputs) {
    const Published* artifact = outcomes[edge.stage].find(edge.output);
    if (outcomes[edge.stage].status == Status::NotRun) return {};
    if (artifact == nullptr) continue;
    inputs.push_back({.label = edge.label,
                      .kind = edge.kind,
                      .path = artifact->path,
                      .manifest = artifact->manifest,
                      .variant = &edge.variant,
                      .options = &edge.options});
  }
  return inputs;
}

/// Calls `check` of the stages to be carried again, now with their inputs. Returns the exit status.
int check_carried(const Engine& engine, const Graph& graph, const std::vector<Outcome>& outcomes) {
  std::vector<Outcome> checks;
  WorkerPool pool;
  for (std::size_t i = 0; i < graph.stages.size(); ++i) {
    const Stage& stage = graph.stages[i];
    if (outcomes[i].status != Status::NotRun || stage.type->check == nullptr) continue;
    const Call call{.type = stage.type,
                    .callback = stage.type->check,
                    .label = stage.name,
                    .options = &stage.options,
                    .inputs = known_inputs(stage, outcomes),
                    .config_dir = stage.config_dir,
                    .environment = engine.environment(),
                    .variant = &stage.variant};
    if (call.inputs.empty()) continue;
    pool.start(i, call, stage.timeout(), [&](const Message& message) {
      // Its other messages were shown when the config was read.
      if (message.level == Level::Error) print_diagnostic(render(message, stage.label));
    });
    checks.push_back(pool.wait().second);
  }
  return exit_status(checks);
}

/// Whether some launch could still run, without the stages that failed.
bool has_work_left(const Graph& graph, const std::vector<Outcome>& outcomes) {
  const auto is_there = [&](const Edge& edge) { return outcomes[edge.stage].has_outputs(); };
  return std::ranges::any_of(graph.stages, [&](const Stage& stage) {
    return stage.type->launches && (stage.inputs.empty() || std::ranges::any_of(stage.inputs, is_there));
  });
}

void fill_pack(const Engine& engine, const PackedConfig& packed, const fs::path& pack) {
  copy_binary(own_program(), pack / program_path);
  copy_plugins(engine.registry(), packed.stage_types, pack / plugins_path);
  for (const auto& [path, original] : packed.files.copies()) copy_into(original, pack / path);
  write_file(pack / "pipeline.yaml", packed.yaml);
  history::write(pack / packed_history_file, packed.history);
  for (const char* config : {"diff.yaml", "merge.yaml"})
    copy_into(engine.environment().home / share_path / config, pack / share_path / config);
  if (const fs::path trials = engine.environment().home / share_path / trials_folder; fs::exists(trials))
    copy_into(trials, pack / share_path / trials_folder);
  std::vector<fs::path> binaries(fs::directory_iterator(pack / plugins_path), {});
  binaries.push_back(pack / program_path);
  write_file(pack / "run", pack_script(binaries));
  fs::permissions(pack / "run", fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

void write_pack(const Engine& engine, const PackedConfig& packed, const fs::path& target) {
  for (const auto& [path, original] : packed.files.copies()) {
    if (!is_within(target, original)) continue;
    throw UsageError("-o: the pack would be inside " + original.string() + ", which it carries",
                     "choose another folder");
  }
  replace_folder(target, Content::Pack, [&](const fs::path& pack) { fill_pack(engine, packed, pack); });
}

}  // namespace

int command_pack(const Engine& engine) {
  const Arguments& arguments = engine.arguments();
  const Graph graph = engine.load(arguments.operand);
  if (!graph.packed_history.empty())
    throw UsageError(arguments.operand + " is a pack's config",
                     "copy the pack's folder, or pack the first config");
  const Plan plan = plan_before_launch(graph);
  if (plan.size() == graph.stages.size()) {
    throw UsageError(
        "no stage of " + arguments.operand + " launches a kernel, so a pack would have nothing to run",
        "add a stage that does, or use 'oxide-pipeline run'");
  }
  fs::path target = fs::weakly_canonical(fs::absolute(arguments.output));
  if (!target.has_filename()) target = target.parent_path();
  check_target(target, graph);

  bool packed = false;
  const int status = engine.run_aside(graph, plan, false, [&](const std::vector<Outcome>& outcomes) {
    if (!has_work_left(graph, outcomes)) return 1;
    if (const int checked = check_carried(engine, graph, outcomes); checked != 0) return checked;
    write_pack(engine, pack_config(graph, plan, outcomes), target);
    packed = true;
    print_results(outcomes);
    return 0;
  });
  const std::string advice =
      "; on the machine with the GPU, run " + (fs::path(arguments.output) / "run").string();
  if (!packed) {
    print_diagnostic(concat("nothing was packed",
                            status == 1 && !arguments.keep_going && !graph.sweep.axes.empty()
                                ? "; --keep-going packs the variants that compiled"
                                : "",
                            "\n"));
  } else {
    print_diagnostic(concat(status == 0 ? "packed" : "packed, with failed contestants", advice, "\n"));
  }
  return status;
}

}  // namespace oxide::core
