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

/// Appends it to `text`. False if it holds a path or free text, whose meaning may lie in a file.
bool spell_closed(const oxide_value& value, std::string& text) {
  if (value.type == OXIDE_TYPE_STRING || value.type == OXIDE_TYPE_INPUT_PATH ||
      value.type == OXIDE_TYPE_OUTPUT_PATH)
    return false;
  text +=
      concat(value.key != nullptr ? value.key : "", '\0', value.text != nullptr ? value.text : "", '\0', '(');
  for (const oxide_value* const* item = value.items; item != nullptr && *item != nullptr; ++item) {
    if (!spell_closed(**item, text)) return false;
  }
  text += ')';
  return true;
}

/// A context that passes everything on, and notes whether there was anything.
struct Overheard {
  explicit Overheard(const oxide_context* real) : context(*real), outer(real) {
    context.report = [](const oxide_context* own, auto... arguments) {
      const oxide_context* to = heard(own);
      to->report(to, arguments...);
    };
    context.depend = [](const oxide_context* own, auto... arguments) {
      const oxide_context* to = heard(own);
      to->depend(to, arguments...);
    };
    context.publish = [](const oxide_context* own, auto... arguments) {
      const oxide_context* to = heard(own);
      to->publish(to, arguments...);
    };
    context.engine = this;
  }

  static const oxide_context* heard(const oxide_context* own) {
    auto& self = *static_cast<Overheard*>(own->engine);
    self.silent = false;
    return self.outer;
  }

  oxide_context context;
  const oxide_context* outer;
  bool silent = true;
};

/// What the stages of one plugin share.
struct Origin {
  fs::path file;
  std::string question;  ///< Under which its declarations are remembered.
  Moment since;          ///< Before it was loaded.
  Memo memo;

  void remember(const std::string& detail, const std::string& answer) {
    try {
      memo.remember(question + detail, answer, libraries_of(file, memo).consulted, since);
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the next run loads it again.
    }
  }
};

/// Stands in for a stage whose plugin may not be loaded yet.
class Deferred {
 public:
  Deferred(Declared recalled, std::shared_ptr<Origin> origin)
      : recalled_(std::move(recalled)), origin_(std::move(origin)) {}

  const oxide_stage* stub() const { return &stub_; }

  const StageType& load() const {
    if (real_) return *real_;
    for (const StageType& type : read_stage_types(open_plugin(origin_->file), origin_->file)) {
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
      const std::string text =
          concat("cannot load the plugin ", self.origin_->file.string(), ": ", error.what());
      context->report(context, OXIDE_REPORT_ERROR, nullptr, text.c_str(),
                      "run again; with --no-cache, every plugin is loaded at the start");
      return OXIDE_FAILED;
    }
    oxide_context own = *context;
    own.stage = real->raw;
    return (real->*callback)(&own);
  }

  /// A cacheable stage that once took these very options without a word is not asked again.
  static std::int32_t check(const oxide_context* context) {
    const auto& self = *static_cast<const Deferred*>(context->stage->data);
    std::string detail = concat('\0', self.recalled_.type.name, '\0', context->label, '\0');
    if (!self.recalled_.type.cacheable || *context->inputs != nullptr ||
        !spell_closed(*context->options, detail))
      return forward<&StageType::check>(context);
    if (self.origin_->memo.recall(self.origin_->question + detail)) return OXIDE_OK;
    Overheard call(context);  // NOLINT(misc-const-correctness): its callbacks change it.
    const std::int32_t status = forward<&StageType::check>(&call.context);
    if (status == OXIDE_OK && call.silent) self.origin_->remember(detail, "accepted");
    return status;
  }

 private:
  Declared recalled_;
  std::shared_ptr<Origin> origin_;
  oxide_stage stub_{.size = sizeof(oxide_stage), .data = this};
  mutable std::optional<StageType> real_;
};

StageType defer(const Declared& recalled, const std::shared_ptr<Origin>& origin) {
  const auto deferred = std::make_shared<const Deferred>(recalled, origin);
  StageType type = recalled.type;
  type.file = origin->file;
  type.raw = deferred->stub();
  type.run = Deferred::forward<&StageType::run>;
  if (recalled.checks) type.check = Deferred::check;
  if (recalled.doctors) type.doctor = Deferred::forward<&StageType::doctor>;
  type.preload = [deferred] {
    try {
      deferred->load();
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the callback reports it.
    }
  };
  return type;
}

}  // namespace

std::vector<StageType> declarations_of(const fs::path& file, const Memo& memo, bool built_in) {
  // Another engine may read the same plugin differently.
  const std::string question =
      "stages " + file.string() + '\0' + stamp_of("/proc/self/exe") + '\0' + loader_settings();
  const auto origin = std::make_shared<Origin>(Origin{file, question, now(), memo});
  std::vector<Declared> all;
  if (const std::optional<std::string> answer = origin->memo.recall(question)) {
    all = from_text<std::vector<Declared>>(*answer);
  } else {
    std::vector<StageType> loaded = read_stage_types(open_plugin(file), file);
    if (!built_in && std::ranges::none_of(loaded, &StageType::cacheable)) return loaded;
    std::ranges::transform(loaded, std::back_inserter(all), declared);
    origin->remember("", to_text(all));
  }
  std::vector<StageType> types;
  types.reserve(all.size());
  for (const Declared& it : all) types.push_back(defer(it, origin));
  return types;
}

}  // namespace oxide::core
