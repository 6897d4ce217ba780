// The command `doctor`.
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <oxide/plugin.hpp>
#include <set>
#include <system_error>
#include <utility>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "run/owned_folder.hpp"
#include "run/worker_pool.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

constexpr double doctor_timeout = 120;

bool is_pack(const fs::path& home) {
  return is_sealed(home, Content::Pack);
}

OptionValue default_options(const StageType& type) {
  OptionType record = type.options;
  for (OptionType& option : record.children) {
    option.required = false;
    if (option.type == OXIDE_TYPE_INPUT_PATH) option.default_value.reset();  // It is relative to a config.
  }
  const Location at{std::make_shared<const Source>(Source{.folder = fs::current_path()})};
  return check_options(record, {.shape = Node::Shape::Map}, type.name, at);
}

bool is_healthy(const StageType& type, const Environment& environment) {
  if (type.doctor == nullptr) return true;
  const OptionValue options = default_options(type);
  const Call call{.type = &type,
                  .callback = type.doctor,
                  .label = type.name,
                  .options = &options,
                  .environment = environment};
  WorkerPool pool;
  pool.start(0, call, doctor_timeout, [&](const Message& message) { print(render(message, type.name)); });
  const Outcome outcome = pool.wait().second;
  return outcome.status == Status::Done && outcome.failure().empty();
}

/// The configs that are run to see that the stages work together. A vendor may add one.
std::set<fs::path> find_trials(const fs::path& folder) {
  std::set<fs::path> configs;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".yaml") configs.insert(entry.path());
  }
  if (configs.empty()) print_diagnostic("no kernel is launched: " + folder.string() + " has no configs\n");
  return configs;
}

bool run_trial(const Engine& engine, const Graph& graph, const std::string& name) {
  const int status = engine.run_aside(graph, graph.order, true, [&](const std::vector<Outcome>& outcomes) {
    for (const Message& message : outcomes.back().messages) {
      if (message.level == Level::Info || message.level == Level::Result) print(render(message, name));
    }
    return 0;
  });
  if (status != 0) print(name + ": failed\n");
  return status == 0;
}

/// Says how it went. One that a pack has no stages for is no fault of the pack's.
bool passes(const Engine& engine, const fs::path& config, const Names& ailing) {
  const std::string name = "trial " + config.stem().string();
  try {
    const Graph graph = engine.load(config);
    const auto is_ailing = [&](const Stage& stage) { return has(ailing, stage.type->name); };
    const auto blocker = std::ranges::find_if(graph.stages, is_ailing);
    if (blocker == graph.stages.end()) return run_trial(engine, graph, name);
    print(concat(name, ": not run, because ", blocker->type->name, " is not ready\n"));
  } catch (const UsageError& error) {
    if (is_pack(engine.environment().home)) {
      print(name + ": not run, because this pack does not carry its stages\n");
      return true;
    }
    print(concat(name, ": not run, because ", error.what(), "\n"));
  }
  return false;
}

int examine(const Engine& engine) {
  const Registry& registry = engine.registry();
  const fs::path& home = engine.environment().home;
  print("home: " + home.string() + "\ncache: " + engine.environment().cache.string() + "\n");
  Names ailing;
  for (const auto& [name, type] : registry.types()) {
    if (!is_healthy(type, engine.environment())) ailing.push_back(name);
  }
  Names failed;
  const fs::path trials = home / share_path / trials_folder;
  for (const fs::path& config : find_trials(trials)) {
    if (!passes(engine, config, ailing)) failed.push_back(config.stem().string());
  }

  std::string verdict;
  if (!ailing.empty()) verdict += "not ready: " + join(ailing, ", ") + "\n";
  if (!registry.problems().empty()) {
    verdict +=
        "not ready: some plugins were ignored\n  fix: do what the warnings above say, or else rebuild or "
        "remove the files that they name\n";
  }
  if (registry.types().empty()) {
    verdict +=
        concat("not ready: there are no plugins\n  fix: keep the program in its tree, whose plugins are in ",
               plugins_path, "; a link to it may be anywhere\n");
  }
  const bool is_explained = !verdict.empty();
  if (!failed.empty()) verdict += "not ready: these trials did not pass: " + join(failed, ", ") + "\n";
  if (!failed.empty() && !is_explained) {
    verdict += concat(
        "  fix: see the errors above, and check that the tools named there are the ones meant. To keep "
        "each stage's files, `oxide-pipeline run` the config in ",
        trials.string(), "\n");
  }
  print(verdict.empty() ? "every stage is ready\n" : verdict);
  return verdict.empty() ? 0 : 1;
}

/// Becomes the installer, which in turn becomes this command without --install. So a signal reaches whichever
/// is running, and the plugins are first loaded when their libraries are there.
[[noreturn]] void install_tools(const Arguments& arguments) {
  const fs::path home = own_program().parent_path().parent_path();
  const fs::path script = home / share_path / "setup/dev/install-tools";
  if (is_pack(home)) throw UsageError("a pack needs no tools, only the NVIDIA driver", "leave out --install");
  if (!fs::exists(script)) throw Error("cannot find " + script.string(), "install oxide-pipeline again");

  Names words{"/bin/sh", script, home / share_path, own_program(), "doctor"};
  if (!arguments.device.empty()) words.push_back("--device=" + arguments.device);
  for (const std::string& folder : arguments.plugin_dirs) words.push_back("--plugin-dir=" + folder);
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  release_standard_output();
  std::signal(SIGPIPE, SIG_DFL);
  execv(pointers.front(), pointers.data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + script.string());
}

}  // namespace

int command_doctor(Arguments arguments) {
  if (arguments.install) install_tools(arguments);
  // A stored result would say nothing of today's tools.
  arguments.no_cache = true;
  return examine(Engine(std::move(arguments)));
}

}  // namespace oxide::core
