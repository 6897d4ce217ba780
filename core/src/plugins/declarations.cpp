#include "plugins/declarations.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <oxide/plugin.hpp>
#include <stdexcept>

#include "cache/described.hpp"
#include "cache/libraries.hpp"
#include "plugins/library.hpp"
#include "plugins/shipped.hpp"
#include "run/in_turn.hpp"

namespace oxide::core {

BOOST_DESCRIBE_STRUCT(OptionType, (),
                      (name, help, type, required, default_value, choices, children, names_axes))
BOOST_DESCRIBE_STRUCT(OutputType, (), (name, help, kind, kind_option))
BOOST_DESCRIBE_STRUCT(StageType, (),
                      (name, help, launches, cacheable, input_kinds, many_inputs, input_optional,
                       survives_failure, takes_contestants, takes_all_variants, history_kinds, outputs,
                       options, exclusive_resource))

namespace {

namespace fs = std::filesystem;

struct Declared {
  StageType type;
  bool checks = false;
  bool doctors = false;
};
BOOST_DESCRIBE_STRUCT(Declared, (), (type, checks, doctors))

Declared declared(const StageType& type) {
  return {type, type.check != nullptr, type.doctor != nullptr};
}

/// Stands in for a stage whose plugin may not be loaded yet.
struct Deferred {
  Declared recalled;
  std::shared_ptr<PluginFile> plugin;
  oxide_stage stub{.size = sizeof(oxide_stage), .name = recalled.type.name.c_str(), .data = this};
  mutable const StageType* real = nullptr;

  const StageType& load() const {
    if (real != nullptr) return *real;
    // Only what is remembered must be the same to the letter.
    const auto is_same = [&](const Declared& it) {
      return plugin->is_built_in() || recalled.type.cacheable
                 ? to_text(it) == to_text(recalled)
                 : it.checks == recalled.checks && it.doctors == recalled.doctors;
    };
    for (const StageType& type : plugin->load()) {
      if (type.name == recalled.type.name && is_same(declared(type))) return *(real = &type);
    }
    throw std::runtime_error("its stages have changed since this run began");
  }

  template <oxide_callback StageType::* callback>
  static std::int32_t forward(const oxide_context* context) {
    const auto& self = *static_cast<const Deferred*>(context->stage->data);
    const StageType* real = nullptr;
    try {
      real = &self.load();
    } catch (const std::runtime_error& error) {
      const std::string text =
          concat("cannot load the plugin ", self.plugin->path().string(), ": ", error.what());
      context->report(context, OXIDE_REPORT_ERROR, nullptr, text.c_str(),
                      "run again; if it stays so, 'oxide-pipeline doctor' loads every plugin anew");
      return OXIDE_FAILED;
    }
    oxide_context own = *context;
    own.stage = real->raw;
    return (real->*callback)(&own);
  }
};

std::vector<StageType> defer(const std::string& answer, const std::shared_ptr<PluginFile>& plugin) {
  std::vector<StageType> types;
  for (const Declared& recalled : from_text<std::vector<Declared>>(answer)) {
    const std::shared_ptr<const Deferred> deferred(new Deferred{recalled, plugin});
    StageType& type = types.emplace_back(recalled.type);
    type.file = plugin->path();
    type.plugin = {deferred, plugin.get()};  // It keeps the stub alive too.
    type.raw = &deferred->stub;
    type.run = Deferred::forward<&StageType::run>;
    if (recalled.checks) type.check = Deferred::forward<&StageType::check>;
    if (recalled.doctors) type.doctor = Deferred::forward<&StageType::doctor>;
  }
  return types;
}

/// In a worker. The declarations go back as a result.
std::int32_t declare(const fs::path& file, const Send& send) {
  const auto attempt = [&](const char* moment, const auto& step) {
    send(Entering{.moment = moment});
    try {
      step();
      return true;
    } catch (const Error& error) {
      send(Message{Level::Error, error.what(), error.fix()});
      return false;
    }
  };
  PluginEntry entry = nullptr;
  const oxide_plugin* plugin = nullptr;
  const auto answer = [&] {
    std::vector<Declared> all;
    std::ranges::transform(read_stage_types(plugin, file), std::back_inserter(all), declared);
    send(Message{Level::Result, to_text(all)});
  };
  const bool done = attempt("while it was loaded", [&] { entry = open_plugin(file); }) &&
                    attempt("in oxide_plugin_entry", [&] { plugin = entry(); }) &&
                    attempt("while its declarations were read", answer);
  return done ? OXIDE_OK : OXIDE_FAILED;
}

/// The last handler to be registered is the first to run, so the plugins' destructors never do.
void end_before_destructors() {
  on_exit(
      [](int status, void* /*unused*/) {
        std::fflush(nullptr);
        _exit(status);
      },
      nullptr);
}

}  // namespace

// Another engine may read the same plugin differently.
PluginFile::PluginFile(fs::path path, const Memo* memo, bool built_in)
    : path_(std::move(path)),
      built_in_(built_in),
      question_("stages " + path_.string() + '\0' + stamp_of("/proc/self/exe") + '\0' + loader_settings()) {
  if (memo != nullptr) memo_ = *memo;
}

const std::vector<StageType>& PluginFile::load() {
  if (!loaded_) loaded_ = read_stage_types(open_plugin(path_)(), path_);
  return *loaded_;
}

void PluginFile::try_to_load() {
  try {
    load();
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch)
  }
}

std::optional<std::string> PluginFile::recall(const std::string& detail) {
  return memo_ ? memo_->recall(question_ + detail) : std::nullopt;
}

void PluginFile::remember(const std::string& detail, const std::string& answer) {
  try {
    if (memo_) memo_->remember(question_ + detail, answer, libraries_of(path_, *memo_).consulted, since_);
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the next run loads it again.
  }
}

std::vector<Declarations> declarations_of(const std::vector<fs::path>& files, const Memo* memo,
                                          bool built_in) {
  std::vector<Declarations> all(files.size());
  std::vector<std::pair<Declarations*, std::shared_ptr<PluginFile>>> unknown;
  std::vector<Body> bodies;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto plugin = std::make_shared<PluginFile>(files[i], memo, built_in);
    if (const std::optional<std::string> answer = plugin->recall("")) {
      all[i].types = defer(*answer, plugin);
    } else {
      unknown.emplace_back(&all[i], plugin);
      bodies.emplace_back([plugin](const Send& send) { return declare(plugin->path(), send); });
    }
  }
  const std::vector<Outcome> outcomes = run_in_turn(bodies);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const auto& [found, plugin] = unknown[i];
    const Message& last = outcomes[i].messages.back();
    if (outcomes[i].status != Status::Done) {
      found->problem = last;
      if (outcomes[i].ending != Ending::Returned) found->problem->text.insert(0, "it ");
      continue;
    }
    found->types = defer(last.text, plugin);
    if (built_in || std::ranges::any_of(found->types, &StageType::cacheable)) plugin->remember("", last.text);
  }
  return all;
}

bool is_shipped(const StageType& type) {
  const std::string name = concat('/', type.file.stem().string(), '/');
  return type.plugin && type.plugin->is_built_in() &&
         std::string_view(shipped_plugins).find(name) != std::string_view::npos;
}

void preload(const StageType& type) {
  if (!type.cacheable || !is_shipped(type) || type.plugin->is_loaded()) return;
  type.plugin->try_to_load();
  end_before_destructors();
}

}  // namespace oxide::core
