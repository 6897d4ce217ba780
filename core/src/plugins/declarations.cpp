#include "plugins/declarations.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "cache/described.hpp"
#include "cache/libraries.hpp"
#include "plugins/library.hpp"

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
class Deferred {
 public:
  Deferred(Declared recalled, fs::path file) : recalled_(std::move(recalled)), file_(std::move(file)) {}

  const oxide_stage* stub() const { return &stub_; }

  const StageType& load() const {
    if (real_) return *real_;
    for (const StageType& type : read_stage_types(open_plugin(file_), file_)) {
      if (to_text(declared(type)) == to_text(recalled_)) return real_.emplace(type);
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
      const std::string text = concat("cannot load the plugin ", self.file_.string(), ": ", error.what());
      context->report(context, OXIDE_REPORT_ERROR, nullptr, text.c_str(),
                      "run again; with --no-cache, every plugin is loaded at the start");
      return OXIDE_FAILED;
    }
    oxide_context own = *context;
    own.stage = real->raw;
    return (real->*callback)(&own);
  }

 private:
  Declared recalled_;
  fs::path file_;
  oxide_stage stub_{.size = sizeof(oxide_stage), .data = this};
  mutable std::optional<StageType> real_;
};

StageType defer(const Declared& recalled, const fs::path& file) {
  const auto deferred = std::make_shared<const Deferred>(recalled, file);
  StageType type = recalled.type;
  type.file = file;
  type.raw = deferred->stub();
  type.run = Deferred::forward<&StageType::run>;
  if (recalled.checks) type.check = Deferred::forward<&StageType::check>;
  if (recalled.doctors) type.doctor = Deferred::forward<&StageType::doctor>;
  type.preload = [deferred] {
    try {
      deferred->load();
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the callback reports it.
    }
  };
  return type;
}

void remember(const std::vector<StageType>& types, const std::string& question, Moment since, Memo& memo) {
  std::vector<Declared> all;
  std::ranges::transform(types, std::back_inserter(all), declared);
  try {
    memo.remember(question, to_text(all), libraries_of(types.front().file, memo).consulted, since);
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the next run loads it again.
  }
}

}  // namespace

std::vector<StageType> declarations_of(const fs::path& file, Memo& memo) {
  // Another engine may read the same plugin differently.
  const std::string question =
      "stages " + file.string() + '\0' + stamp_of("/proc/self/exe") + '\0' + loader_settings();
  std::vector<StageType> types;
  if (const std::optional<std::string> answer = memo.recall(question)) {
    for (const Declared& it : from_text<std::vector<Declared>>(*answer)) types.push_back(defer(it, file));
    return types;
  }
  const Moment began = now();
  types = read_stage_types(open_plugin(file), file);
  if (std::ranges::any_of(types, &StageType::cacheable)) remember(types, question, began, memo);
  return types;
}

}  // namespace oxide::core
