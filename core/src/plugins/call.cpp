#include "plugins/call.hpp"

#include <deque>
#include <map>
#include <utility>

#include "cache/stamp.hpp"

namespace oxide::core {
namespace {

const char* text_or_null(const std::string& text) {
  return text.empty() ? nullptr : text.c_str();
}

std::string text_or_empty(const char* text) {
  return text != nullptr ? text : "";
}

/// The C form of a tree of values. It borrows their strings.
class RawValues {
 public:
  const oxide_value* add(const OptionValue& value, bool named) {
    std::vector<const oxide_value*> items;
    items.reserve(value.items.size() + 1);
    for (const OptionValue& item : value.items) items.push_back(add(item, value.is_map()));
    items.push_back(nullptr);
    const bool scalar = value.is_scalar();
    values_.push_back({.size = sizeof(oxide_value),
                       .type = value.type,
                       .key = named ? value.key.c_str() : nullptr,
                       .text = scalar ? value.text.c_str() : nullptr,
                       .integer = value.integer,
                       .number = value.number,
                       .items = scalar ? nullptr : lists_.emplace_back(std::move(items)).data()});
    locations_[&values_.back()] = value.at;
    return &values_.back();
  }

  Place place(const oxide_value* value) const {
    const auto found = locations_.find(value);
    return found != locations_.end() ? place_of(found->second) : Place{};
  }

 private:
  std::deque<oxide_value> values_;
  std::deque<std::vector<const oxide_value*>> lists_;
  std::map<const oxide_value*, Location> locations_;
};

/// What oxide_context.engine points to.
struct CallState {
  RawValues values;
  std::function<void(const Notice&)> listener;
};

void report(const oxide_context* context, std::uint32_t level, const oxide_value* at, const char* message,
            const char* fix) noexcept {
  const auto& engine = *static_cast<const CallState*>(context->engine);
  const bool known = level >= OXIDE_REPORT_ERROR && level <= OXIDE_REPORT_VERBATIM;
  engine.listener(Message{known ? static_cast<Level>(level) : Level::Info, text_or_empty(message),
                          text_or_empty(fix), engine.values.place(at)});
}

void publish(const oxide_context* context, const char* output, const char* path,
             const char* manifest) noexcept {
  static_cast<const CallState*>(context->engine)
      ->listener(Published{text_or_empty(output), text_or_empty(path), text_or_empty(manifest)});
}

void depend(const oxide_context* context, std::uint32_t what, const char* name, const char* note) noexcept {
  // A later release's kind is one that we cannot check.
  const bool known = what >= OXIDE_DEPEND_FILE && what <= OXIDE_DEPEND_UNKNOWN;
  Dependency dependency{known ? what : OXIDE_DEPEND_UNKNOWN, text_or_empty(name), text_or_empty(note)};
  if (dependency.is_path()) dependency.stamp = stamp_of(dependency.name);
  static_cast<const CallState*>(context->engine)->listener(dependency);
}

}  // namespace

std::int32_t invoke(const Call& call, const std::function<void(const Notice&)>& listener) {
  CallState engine{.listener = listener};
  const auto optional = [&](const OptionValue* value) {
    return value != nullptr && !value->items.empty() ? engine.values.add(*value, false) : nullptr;
  };
  std::deque<oxide_artifact> artifacts;
  std::vector<const oxide_artifact*> inputs;
  for (const Input& input : call.inputs) {
    artifacts.push_back({sizeof(oxide_artifact), input.label.c_str(), input.kind.c_str(),
                         text_or_null(input.path.native()), text_or_null(input.manifest.native()),
                         text_or_null(input.failure), text_or_null(input.stage), optional(input.variant),
                         optional(input.options)});
    inputs.push_back(&artifacts.back());
  }
  inputs.push_back(nullptr);

  const oxide_context context{.size = sizeof(oxide_context),
                              .stage = call.type->raw,
                              .label = call.label.c_str(),
                              .options = engine.values.add(*call.options, false),
                              .inputs = inputs.data(),
                              .work_dir = text_or_null(call.work_dir.native()),
                              .config_dir = text_or_null(call.config_dir.native()),
                              .home_dir = call.environment.home.c_str(),
                              .cache_dir = call.environment.cache.c_str(),
                              .device = call.environment.device.c_str(),
                              .engine = &engine,
                              .report = report,
                              .publish = publish,
                              .variant = optional(call.variant),
                              .history = text_or_null(call.history.native()),
                              .depend = depend};
  return call.callback(&context);
}

}  // namespace oxide::core
