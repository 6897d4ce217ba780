// C++ over plugin.h, header-only. Describe each stage as a Stage, and export them with OXIDE_PLUGIN.
#pragma once

#include <oxide/plugin.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace oxide {

namespace detail {
template <class Wrapper, class Raw>
std::vector<Wrapper> wrap_all(const Raw* const* list) {
  std::vector<Wrapper> all;
  for (; list != nullptr && *list != nullptr; ++list) all.emplace_back(*list);
  return all;
}
inline std::string text_or_empty(const char* text) {
  return text != nullptr ? text : "";
}
inline const char* text_or_null(const std::string& text) {
  return text.empty() ? nullptr : text.c_str();
}
/// Zero if the engine is older than the field.
template <class Struct, class Field>
Field later_field(const Struct* raw, Field Struct::* field) {
  const Struct layout{};
  const std::ptrdiff_t offset =
      reinterpret_cast<const char*>(&(layout.*field)) - reinterpret_cast<const char*>(&layout);
  return static_cast<std::size_t>(offset) < raw->size ? raw->*field : Field{};
}
}  // namespace detail

/// An option's value, or the absence of one. Reading an absent value is a bug in the plugin, and throws.
class Value {
 public:
  explicit Value(const oxide_value* raw = nullptr) : raw_(raw) {}

  bool present() const { return raw_ != nullptr; }
  bool is_list() const { return present() && raw_->type == OXIDE_TYPE_LIST; }
  bool is_scalar() const { return present() && raw_->text != nullptr; }
  bool is_map() const { return present() && !is_list() && !is_scalar(); }

  std::string key() const { return detail::text_or_empty(get().key); }
  std::string text() const { return detail::text_or_empty(get().text); }
  std::filesystem::path path() const { return text(); }
  bool flag() const { return get().integer != 0; }
  std::int64_t integer() const { return get().integer; }
  double number() const { return get().number; }

  /// Empty for an absent value.
  std::vector<Value> items() const { return detail::wrap_all<Value>(present() ? raw_->items : nullptr); }
  Value operator[](std::string_view name) const {
    for (const Value& item : items()) {
      if (item.key() == name) return item;
    }
    return Value();
  }
  const oxide_value* raw() const { return raw_; }

 private:
  const oxide_value& get() const {
    if (raw_ == nullptr) throw std::logic_error("the stage read an option that has no value");
    return *raw_;
  }
  const oxide_value* raw_;
};

/// Ends the stage with exit status 1. `fix` tells the user what to do about it.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, std::string fix = {})
      : std::runtime_error(message), fix_(std::move(fix)) {}
  const std::string& fix() const { return fix_; }

 private:
  std::string fix_;
};

/// Ends the stage with exit status 2, pointing at a value in the config.
class ConfigError : public Error {
 public:
  ConfigError(Value at, const std::string& message, std::string fix = {})
      : Error(message, std::move(fix)), at_(at) {}
  Value at() const { return at_; }

 private:
  Value at_;
};

struct Artifact {
  explicit Artifact(const oxide_artifact* raw)
      : label(raw->label),
        kind(raw->kind),
        path(detail::text_or_empty(raw->path)),
        manifest(detail::text_or_empty(raw->manifest)),
        failure(detail::text_or_empty(raw->failure)),
        stage(detail::text_or_empty(detail::later_field(raw, &oxide_artifact::stage))),
        variant(detail::later_field(raw, &oxide_artifact::variant)),
        options(detail::later_field(raw, &oxide_artifact::options)) {}

  std::string label;
  std::string kind;
  std::filesystem::path path;
  std::filesystem::path manifest;  ///< Empty if it has none.
  std::string failure;             ///< Empty unless its stage failed.
  std::string stage;
  Value variant;
  Value options;
};

class Context {
 public:
  explicit Context(const oxide_context* raw) : raw_(raw) {}

  std::string label() const { return raw_->label; }
  Value options() const { return Value(raw_->options); }
  Value option(std::string_view name) const { return options()[name]; }
  std::vector<Artifact> inputs() const { return detail::wrap_all<Artifact>(raw_->inputs); }
  Artifact input() const { return inputs().at(0); }
  std::filesystem::path work_dir() const { return detail::text_or_empty(raw_->work_dir); }
  std::filesystem::path config_dir() const { return detail::text_or_empty(raw_->config_dir); }
  std::filesystem::path home_dir() const { return detail::text_or_empty(raw_->home_dir); }
  std::filesystem::path cache_dir() const { return detail::text_or_empty(raw_->cache_dir); }
  std::string device() const { return detail::text_or_empty(raw_->device); }
  Value variant() const { return Value(detail::later_field(raw_, &oxide_context::variant)); }
  std::filesystem::path history() const {
    return detail::text_or_empty(detail::later_field(raw_, &oxide_context::history));
  }

  void depend(std::uint32_t what, const std::string& name, const std::string& note = {}) const {
    if (const auto tell = detail::later_field(raw_, &oxide_context::depend))
      tell(raw_, what, name.c_str(), detail::text_or_null(note));
  }

  void report(std::uint32_t level, const std::string& message, const std::string& fix = {},
              Value at = Value()) const {
    raw_->report(raw_, level, at.raw(), message.c_str(), detail::text_or_null(fix));
  }
  void warn(const std::string& message, Value at = Value()) const {
    report(OXIDE_REPORT_WARNING, message, {}, at);
  }
  void info(const std::string& message) const { report(OXIDE_REPORT_INFO, message); }
  void result(const std::string& text) const { report(OXIDE_REPORT_RESULT, text); }
  void verbatim(const std::string& text) const { report(OXIDE_REPORT_VERBATIM, text); }

  /// Reports an error and makes the run exit 1, but keeps this stage's outputs for later stages.
  void fail_check(const std::string& message, const std::string& fix = {}) {
    report(OXIDE_REPORT_ERROR, message, fix);
    check_failed_ = true;
  }
  bool check_failed() const { return check_failed_; }

  void publish(const std::string& output, const std::filesystem::path& path,
               const std::filesystem::path& manifest = {}) const {
    raw_->publish(raw_, output.c_str(), path.c_str(), detail::text_or_null(manifest.native()));
  }

 private:
  const oxide_context* raw_;
  bool check_failed_ = false;
};

/// The fields of these three mean what they do in plugin.h.
struct Option {
  std::string name;
  std::uint32_t type = OXIDE_TYPE_STRING;
  std::string help;
  std::optional<std::string> default_value;
  bool required = false;
  std::vector<std::string> choices;
  std::vector<Option> children;
};

struct Output {
  std::string name;
  std::string kind;
  std::string help;
  std::string kind_option;
};

struct Stage {
  using Callback = void (*)(Context&);

  std::string name;
  std::string help;
  std::uint32_t flags = 0;
  std::vector<std::string> input_kinds;
  std::uint32_t input_flags = 0;
  std::vector<Output> outputs;
  std::vector<Option> options;
  std::string exclusive_resource;
  Callback run = nullptr;
  Callback check = nullptr;
  Callback doctor = nullptr;
  std::vector<std::string> history_kinds;
};

/// Owns stages and their C form.
class Plugin {
 public:
  explicit Plugin(std::vector<Stage> stages)
      : stages_(std::move(stages)), raw_{sizeof(oxide_plugin), OXIDE_ABI_VERSION, nullptr} {
    raw_.stages = declare_all(stages_);
  }
  const oxide_plugin* raw() const { return &raw_; }

 private:
  template <Stage::Callback Stage::* callback>
  static std::int32_t call(const oxide_context* raw) noexcept {
    const auto fail = [raw](const oxide_value* at, const char* message, const char* fix) {
      raw->report(raw, OXIDE_REPORT_ERROR, at, message, fix);
    };
    try {
      Context context(raw);
      (static_cast<const Stage*>(raw->stage->data)->*callback)(context);
      return context.check_failed() ? OXIDE_CHECK_FAILED : OXIDE_OK;
    } catch (const ConfigError& error) {
      fail(error.at().raw(), error.what(), detail::text_or_null(error.fix()));
      return OXIDE_BAD_CONFIG;
    } catch (const Error& error) {
      fail(nullptr, error.what(), detail::text_or_null(error.fix()));
    } catch (const std::exception& error) {
      fail(nullptr, error.what(), nullptr);
    } catch (...) {
      fail(nullptr, "the stage threw something that is not a std::exception", nullptr);
    }
    return OXIDE_FAILED;
  }

  template <class T>
  const T* keep(T value) {
    auto owned = std::make_shared<T>(std::move(value));
    storage_.push_back(owned);
    return owned.get();
  }

  static const char* declare(const std::string& text) { return text.c_str(); }

  const oxide_output* declare(const Output& output) {
    return keep(oxide_output{sizeof(oxide_output), output.name.c_str(), output.help.c_str(),
                             detail::text_or_null(output.kind), detail::text_or_null(output.kind_option)});
  }

  const oxide_option* declare(const Option& option) {
    return keep(oxide_option{sizeof(oxide_option), option.name.c_str(), option.help.c_str(), option.type,
                             option.required ? 1U : 0U,
                             option.default_value ? option.default_value->c_str() : nullptr,
                             declare_all(option.choices), declare_all(option.children)});
  }

  const oxide_stage* declare(const Stage& stage) {
    return keep(oxide_stage{sizeof(oxide_stage), stage.name.c_str(), stage.help.c_str(), stage.flags,
                            stage.input_flags, declare_all(stage.input_kinds), declare_all(stage.outputs),
                            declare_all(stage.options), detail::text_or_null(stage.exclusive_resource),
                            &stage, stage.run != nullptr ? &call<&Stage::run> : nullptr,
                            stage.check != nullptr ? &call<&Stage::check> : nullptr,
                            stage.doctor != nullptr ? &call<&Stage::doctor> : nullptr,
                            declare_all(stage.history_kinds)});
  }

  template <class T>
  auto declare_all(const std::vector<T>& items) -> decltype(declare(items[0])) const* {
    std::vector<decltype(declare(items[0]))> list;
    list.reserve(items.size() + 1);
    for (const T& item : items) list.push_back(declare(item));
    list.push_back(nullptr);
    return keep(std::move(list))->data();
  }

  std::vector<Stage> stages_;
  std::vector<std::shared_ptr<void>> storage_;
  oxide_plugin raw_;
};

}  // namespace oxide

/// Defines the entry point from one or more oxide::Stage expressions. It returns NULL if one throws.
#define OXIDE_PLUGIN(...)                                                        \
  extern "C" const oxide_plugin* oxide_plugin_entry(void) {                      \
    try {                                                                        \
      static const oxide::Plugin plugin(std::vector<oxide::Stage>{__VA_ARGS__}); \
      return plugin.raw();                                                       \
    } catch (...) {                                                              \
      return nullptr;                                                            \
    }                                                                            \
  }
