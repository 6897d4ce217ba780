#include "cli/engine.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/tool_roots.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "base/console.hpp"
#include "cache/libraries.hpp"
#include "cache/memo.hpp"
#include "run/checks.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_errors_shown = 20;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path find_cache() {
  if (const fs::path chosen = variable("OXIDE_CACHE_DIR"); !chosen.empty()) return fs::absolute(chosen);
  if (const fs::path caches = variable("XDG_CACHE_HOME"); caches.is_absolute())
    return caches / "oxide-pipeline";
  if (const fs::path home = variable("HOME"); home.is_absolute()) return home / ".cache/oxide-pipeline";
  const passwd* user = getpwuid(getuid());
  if (user != nullptr) return fs::path(user->pw_dir) / ".cache/oxide-pipeline";
  throw UsageError("there is no home folder to keep a cache in", "set OXIDE_CACHE_DIR");
}

std::string choose_device(const std::string& flag) {
  const std::string written = flag.empty() ? variable("OXIDE_DEVICE") : flag;
  std::string device = written.empty() ? "auto" : lower_case(written);
  const Names devices{"auto", "gpu", "cpu"};
  if (has(devices, device)) return device;
  throw UsageError(concat(flag.empty() ? "OXIDE_DEVICE" : "--device", " cannot be ", quote(written)),
                   "use auto, gpu or cpu");
}

CacheOptions choose_cache(const Arguments& arguments, const fs::path& cache_dir) {
  CacheOptions options = read_cache_variables(cache_dir);
  options.enabled = options.enabled && !arguments.no_cache;
  // A stage may run the engine in turn.
  if (arguments.no_cache) setenv("OXIDE_STAGE_CACHE", "off", 1);
  options.explain = arguments.explain;
  std::error_code ignored;
  options.subject = fs::absolute(arguments.operand, ignored).lexically_normal();
  return options;
}

}  // namespace

fs::path own_program() {
  return fs::read_symlink("/proc/self/exe");
}

Engine::Engine(Arguments arguments)
    : arguments_(std::move(arguments)),
      environment_{own_program().parent_path().parent_path(), find_cache(), choose_device(arguments_.device)},
      cache_options_(choose_cache(arguments_, environment_.cache)) {
  load_plugins();
}

void Engine::load_plugins() {
  try {
    fallback_library_folders() = ToolRoots(environment_.home, environment_.cache).library_folders();
  } catch (const Error& error) {
    print_diagnostic(render({Level::Warning, error.what(), error.fix()}));
  }
  const Memo declarations(environment_.cache);
  // `doctor` is there to find out whether they load.
  const Memo* own_memo = arguments_.command != "doctor" ? &declarations : nullptr;
  registry_.load_folder(environment_.home / plugins_path, own_memo, /*built_in=*/true);
  const Memo* memo = cache_options_.enabled ? own_memo : nullptr;
  std::istringstream folders(variable("OXIDE_PLUGIN_PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    // Unlike in PATH, an empty entry is not the current folder.
    if (!folder.empty()) registry_.load_folder(folder, memo);
  }
  for (const std::string& folder : arguments_.plugin_dirs) {
    if (!fs::is_directory(folder)) throw UsageError("--plugin-dir: " + quote(folder) + " is not a folder");
    registry_.load_folder(folder, memo);
  }
  for (const Message& problem : registry_.problems()) print_diagnostic(render(problem));
}

Graph Engine::load(const fs::path& config, std::vector<Override> overrides) const {
  Graph graph = load_despite_faults(config, std::move(overrides));
  std::set<std::string> shown;
  const Stage* first = nullptr;
  for (const Stage& stage : graph.stages) {
    if (!stage.fault) continue;
    if (stage.type->is_missing) throw UsageError(*stage.fault);
    if (first == nullptr || stage.check_failed) first = &stage;
    if (stage.check_failed) continue;
    if (shown.size() < most_errors_shown && shown.insert(render(*stage.fault)).second)
      print_diagnostic(render(*stage.fault, stage.label));
  }
  if (first != nullptr) throw ChecksFailed(*first->fault, first->check_failed ? 2 : 1);
  return graph;
}

Graph Engine::load_despite_faults(const fs::path& config, std::vector<Override> overrides) const {
  if (std::error_code ignored; config.extension() == ".rs" || fs::exists(config / "Cargo.toml", ignored)) {
    throw UsageError(quote(config.string()) + " is Rust source, not a config",
                     "use 'oxide-pipeline compile', or name it as a config's 'source'");
  }
  for (const std::string& assignment : arguments_.sets) overrides.push_back(parse_override(assignment));
  Graph graph = build_graph(make_config(read_yaml_file(config), overrides), registry_);
  for (Stage& stage : graph.stages) {
    if (stage.type->is_missing) stage.fault = registry_.why_missing(stage.type->name, stage.at);
  }

  std::set<std::string> shown;
  std::optional<Message> first_error;
  std::size_t errors = 0;
  const auto show = [&](const Stage& stage, const Message& message) {
    // Stages that inherit one setting would each say the same of it.
    if (!shown.insert(render(message)).second) return;
    if (message.level == Level::Error && errors++ == 0) first_error = message;
    if (errors <= most_errors_shown) print_diagnostic(render(message, stage.label));
  };
  const bool passed = run_checks(graph, environment_, show);
  if (errors > most_errors_shown)
    print_diagnostic(concat("errors not shown: ", errors - most_errors_shown, "\n"));
  if (passed) return graph;
  throw ChecksFailed(first_error.value_or(Message()), 2);
}

int Engine::run_aside(const Graph& graph, const Plan& plan, bool quiet,
                      const std::function<int(const std::vector<Outcome>&)>& use) const {
  TemporaryFolder folder;
  RunOptions options{environment_, folder.path(), arguments_.jobs, quiet};
  options.cache = cache_options_;
  const std::vector<Outcome> outcomes = run_plan(graph, plan, options);
  int status = exit_status(outcomes);
  const bool failed = status != 0;
  if (!failed || (status == 1 && arguments_.keep_going)) status = std::max(status, use(outcomes));
  const auto needs_files = [&](const Outcome& it) {
    return failed ? it.mentions(folder.path()) : it.warns_of(folder.path());
  };
  if (std::ranges::any_of(outcomes, needs_files)) {
    print_diagnostic("the files that these messages name are kept in " + folder.release().string() + "\n");
  }
  return status;
}

}  // namespace oxide::core
