#include "run/resume.hpp"

#include <algorithm>
#include <oxide/support/digest.hpp>

#include "base/console.hpp"
#include "cache/key.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

std::string state_of(const fs::path& path) {
  if (fs::is_regular_file(path)) return sha256_of_file(path);
  return fs::is_directory(path) ? "folder" : "";
}

}  // namespace

Resumer::Resumer(const Graph& graph, const Plan& plan, const OutFolder& out, const Environment& environment,
                 bool resume)
    : out_(out), resume_(resume), fingerprints_(environment.cache) {
  if (resume) return;
  for (const std::size_t index : plan) {
    const Stage& stage = graph.stages[index];
    const fs::path record = out.stale_folder(stage.label) / launch_record_name;
    if (stage.type->launches && fs::exists(record)) fs::remove(record);
  }
}

std::optional<Outcome> Resumer::keep(const Stage& stage, const Call& call) {
  if (!stage.type->launches) return std::nullopt;
  const fs::path earlier = out_.stale_folder(stage.label);
  LaunchRecord record;
  Names reasons;
  try {
    Started started{facts_of(call, fingerprints_), paths_of(call, OXIDE_TYPE_OUTPUT_PATH)};
    started.call.erase(cache_folder_fact);  // The next job may have another node, with a cache of its own.
    started_[&stage] = started;
    if (!resume_ || !fs::exists(earlier)) return std::nullopt;
    if (!fs::exists(earlier / launch_record_name)) {
      reasons = {"its earlier results are not of the run that is resumed"};
    } else {
      record = read_launch_record(earlier / launch_record_name);
      reasons = objections(record, started, earlier);
    }
  } catch (const std::exception& error) {
    reasons = {concat("its earlier results cannot be checked: ", error.what())};
  }
  if (!reasons.empty()) {
    if (resume_) explain(stage, reasons);
    return std::nullopt;
  }

  Outcome& outcome = record.outcome;
  outcome.folder = out_.bring_back(stage.label);
  outcome.resumed = true;
  outcome.reused_seconds = std::exchange(outcome.seconds, 0);
  for (Published& output : outcome.outputs) {
    output.path = outcome.folder / output.path;
    if (!output.manifest.empty()) output.manifest = manifest_beside(output.path);
  }
  return std::move(outcome);
}

void Resumer::record(const Stage& stage, const Outcome& outcome, const fs::path& work) {
  const auto started = started_.extract(&stage);
  if (started.empty()) return;
  LaunchRecord record{.call = started.mapped().call, .outcome = outcome};
  std::erase_if(record.outcome.messages, [](const Message& it) { return it.level == Level::Output; });
  for (Published& output : record.outcome.outputs)
    output.path = output.path.lexically_relative(outcome.folder);
  try {
    record.found = look(record.outcome.dependencies, started.mapped());
    for (const fs::path& path : fs::recursive_directory_iterator(work))
      record.files[path.lexically_relative(work)] = state_of(path);
    write_launch_record(work / launch_record_name, record);
  } catch (const std::runtime_error& error) {
    if (resume_)
      print_diagnostic(
          render({Level::Warning, concat("--resume will not keep it: ", error.what())}, stage.label));
  }
}

Facts Resumer::look(std::vector<Dependency>& dependencies, const Started& started) {
  Sight sight;
  for (Dependency& dependency : dependencies) dependency.sha256 = fingerprints_.look(dependency, sight);
  for (const fs::path& path : started.saves) sight.facts["the saved file " + path.string()] = state_of(path);
  return sight.facts;
}

Names Resumer::objections(LaunchRecord& record, const Started& started, const fs::path& folder) {
  Names reasons = differences(record.call, started.call);
  if (reasons.empty()) reasons = differences(record.found, look(record.outcome.dependencies, started));
  if (!reasons.empty()) return reasons;
  for (const auto& [path, state] : record.files) {
    if (state_of(folder / path) != state) reasons.push_back("its output " + path + " was changed or removed");
  }
  return reasons;
}

void Resumer::explain(const Stage& stage, const Names& reasons) {
  const std::string text = "runs again, because " + listing(reasons);
  // One reason may hold for hundreds of rows.
  if (reasons_given_.insert(text).second || !can_show_status())
    print_diagnostic(render({Level::Info, text}, stage.label));
}

std::string describe_resumed(const Graph& graph, const std::vector<Outcome>& outcomes) {
  std::size_t kept = 0;
  std::size_t launches = 0;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (graph.stages[i].type->launches && outcomes[i].status != Status::NotRun) ++launches;
    if (outcomes[i].resumed) ++kept;
  }
  return concat("--resume kept ", kept, " of ", launches, launches == 1 ? " launch\n" : " launches\n");
}

}  // namespace oxide::core
