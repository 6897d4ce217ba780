#include "run/out_folder.hpp"

#include <map>
#include <oxide/support/files.hpp>
#include <set>
#include <stdexcept>

#include "base/console.hpp"
#include "run/locks.hpp"
#include "run/owned_folder.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

constexpr const char* work_name = ".oxide-work";

/// The paths among a plan's options, by the folders that hold them.
class PlannedPaths {
 public:
  PlannedPaths(const Graph& graph, const Plan& plan) {
    std::set<std::string_view> seen;
    for (const std::size_t stage : plan) {
      for (const OptionValue* path : paths_in(graph.stages[stage])) {
        if (!seen.insert(path->text).second) continue;
        fs::path holder = resolved(path->text);
        while (holders_.emplace(holder, path).second) holder = holder.parent_path();
      }
    }
  }

  /// One that is the folder or lies in it, or null.
  const OptionValue* within(const fs::path& folder) const {
    const auto found = holders_.empty() ? holders_.end() : holders_.find(resolved(folder));
    return found != holders_.end() ? found->second : nullptr;
  }

 private:
  static fs::path resolved(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(path, ignored);
  }

  std::map<fs::path, const OptionValue*> holders_;
};

/// Checks what was published, and puts its manifest beside it. Returns the payload's path within `work`.
fs::path settle(const Published& published, const StageType& type, const fs::path& work) {
  const std::string subject = type.name + " published " + quote(published.output);
  if (!has(names_of(type.outputs, &OutputType::name), published.output)) {
    throw std::runtime_error(subject + ", which it does not declare");
  }
  fs::path payload = (work / published.path).lexically_normal();
  if (!payload.has_filename()) payload = payload.parent_path();
  fs::path relative = payload.lexically_relative(work);
  if (published.path.empty() || *relative.begin() == ".." || !fs::exists(payload)) {
    throw std::runtime_error(subject + " as " + quote(published.path.string()) +
                             ", which is not in its work folder");
  }
  if (!published.manifest.empty())
    write_file(manifest_beside(work / relative), read_file(work / published.manifest));
  return relative;
}

}  // namespace

fs::path manifest_beside(const fs::path& payload) {
  return payload.string() + ".manifest.json";
}

OutFolder::OutFolder(const fs::path& root, const Graph& graph, const Plan& plan) {
  std::error_code error;
  fs::create_directories(root, error);
  if (error) {
    throw UsageError("cannot create the folder " + root.string() + ": " + error.message(),
                     "choose another with --out");
  }
  root_ = fs::canonical(root);
  lock_ = lock_folder(
      root_, [&] { print_diagnostic("waiting for another run to finish in " + root.string() + "\n"); });
  reject_conflicts(graph, plan);
  mark_stale(graph, plan);
}

OutFolder::~OutFolder() {
  rmdir((root_ / work_name).c_str());  // Only if no stage failed.
}

fs::path OutFolder::work_folder(const std::string& label) const {
  return root_ / work_name / label;
}

void OutFolder::reject_conflicts(const Graph& graph, const Plan& plan) const {
  Names labels;
  for (const std::size_t index : plan) {
    const Stage& stage = graph.stages[index];
    labels.push_back(stage.label);
    if (!is_foreign(root_ / stage.label, Content::Outputs)) continue;
    throw UsageError(stage.at,
                     "the outputs of " + quote(stage.label) + " would replace " +
                         (root_ / stage.label).string() + ", which oxide-pipeline did not write",
                     "move it away, or choose another folder with --out");
  }
  const PlannedPaths paths(graph, plan);
  for (const std::string& label : labels) {
    for (const fs::path& folder : {root_ / label, root_ / (label + ".stale"), work_folder(label)}) {
      const OptionValue* path = paths.within(folder);
      if (path == nullptr) continue;
      throw UsageError(path->at,
                       "this path is among the outputs of " + quote(label) + ", which the run replaces",
                       "keep the file elsewhere, or choose another folder with --out");
    }
  }
}

// Done before anything runs, so that it holds however the run ends.
void OutFolder::mark_stale(const Graph& graph, const Plan& plan) const {
  const PlannedPaths paths(graph, plan);
  const std::vector<fs::path> entries{fs::directory_iterator(root_), fs::directory_iterator()};
  for (const fs::path& folder : entries) {
    const bool is_stage_output =
        folder.filename().string().find('.') == std::string::npos && is_sealed(folder, Content::Outputs);
    if (!is_stage_output || paths.within(folder) != nullptr) continue;
    retire_folder(folder.string() + ".stale", Content::Outputs, folder.string() + ".kept");
    fs::rename(folder, folder.string() + ".stale");
  }
}

fs::path OutFolder::begin(const std::string& label) const {
  fs::path work = work_folder(label);
  // One that is not sealed was left by a run that was killed.
  if (is_sealed(work, Content::Outputs)) retire_folder(work, Content::Outputs, root_ / (label + ".kept"));
  fs::remove_all(work);
  fs::create_directories(work);
  return work;
}

void OutFolder::commit(const Stage& stage, Outcome& outcome,
                       const std::function<void(const fs::path& work)>& finish) const {
  const fs::path work = work_folder(stage.label);
  const fs::path final = root_ / stage.label;
  for (Published& output : outcome.outputs) {
    output.path = final / settle(output, *stage.type, work);
    if (!output.manifest.empty()) output.manifest = manifest_beside(output.path);
  }
  outcome.folder = final;
  outcome.move_mentions(work, final);
  finish(work);
  seal_folder(work, Content::Outputs);
  fs::rename(work, final);
  retire_folder(final.string() + ".stale", Content::Outputs, final.string() + ".kept");
}

fs::path OutFolder::stale_folder(const std::string& label) const {
  return root_ / (label + ".stale");
}

fs::path OutFolder::bring_back(const std::string& label) const {
  fs::rename(stale_folder(label), root_ / label);
  fs::remove(work_folder(label));
  return root_ / label;
}

void OutFolder::keep(const std::string& label, Outcome& outcome) const {
  const fs::path work = work_folder(label);
  outcome.outputs.clear();
  if (!fs::is_directory(work)) return;
  if (fs::is_empty(work) && !outcome.mentions(work)) {
    fs::remove(work);
    return;
  }
  outcome.folder = work;
  try {
    seal_folder(work, Content::Outputs);
  } catch (const std::runtime_error&) {
    return;  // The disk is full, as the stage has said.
  }
}

}  // namespace oxide::core
