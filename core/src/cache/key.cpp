#include "cache/key.hpp"

#include <algorithm>
#include <iomanip>

#include "base/version.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

/// No two values have one spelling.
std::string spelling(const OptionValue& value) {
  if (value.type == OXIDE_TYPE_STRING || value.is_path()) return concat(std::quoted(value.text));
  if (value.is_scalar()) return value.text;
  Names items;
  for (const OptionValue& item : value.items)
    items.push_back((value.is_map() ? concat(std::quoted(item.key), ": ") : "") + spelling(item));
  return value.is_map() ? "{" + join(items, ", ") + "}" : "[" + join(items, ", ") + "]";
}

void add_options(const OptionValue* options, const std::string& owner, Facts& facts) {
  if (options == nullptr) return;
  for (const OptionValue& option : options->items) {
    if (option.key != timeout_option) facts[option_fact + quote(option.key) + owner] = spelling(option);
  }
}

void add_variant(const OptionValue* variant, const std::string& owner, Facts& facts) {
  if (variant != nullptr && !variant->items.empty()) facts["the variant" + owner] = spelling(*variant);
}

void collect(const OptionValue* value, std::uint32_t type, std::vector<fs::path>& found) {
  if (value == nullptr) return;
  if (value->type == type) found.emplace_back(value->text);
  for (const OptionValue& item : value->items) collect(&item, type, found);
}

std::string state_of(const Input& input, Fingerprints& fingerprints) {
  if (!input.failure.empty()) return "failed: " + input.failure;
  return key_of({{"kind", input.kind},
                 {"name", input.path.filename()},
                 {"content", fingerprints.artifact(input.path)},
                 {"manifest", input.manifest.empty() ? "" : fingerprints.artifact(input.manifest)}});
}

}  // namespace

std::vector<fs::path> paths_of(const Call& call, std::uint32_t type) {
  std::vector<fs::path> found;
  collect(call.options, type, found);
  for (const Input& input : call.inputs) collect(input.options, type, found);
  return found;
}

Facts facts_of(const Call& call, Fingerprints& fingerprints) {
  Sight sight;
  Facts& facts = sight.facts;
  facts = {{"the engine's version", engine_version},
           {"the engine's home", call.environment.home},
           {cache_folder_fact, call.environment.cache},
           {"the stage's type", call.type->name},
           {"the stage's name", call.label}};
  Sight plugin;
  facts["the plugin " + call.type->file.filename().string()] =
      fingerprints.look({.name = call.type->file}, plugin);
  fingerprints.look_at_libraries(call.type->file, sight);
  if (call.type->launches) facts["the device"] = call.environment.device;

  add_options(call.options, "", facts);
  add_variant(call.variant, "", facts);
  // Free text may be a relative path, or a command that holds one.
  if (!paths_of(call, OXIDE_TYPE_STRING).empty()) facts["the config's folder"] = call.config_dir;
  for (const fs::path& path : paths_of(call, OXIDE_TYPE_INPUT_PATH)) {
    if (!call.type->cacheable || !fs::is_directory(path)) fingerprints.look({.name = path}, sight);
  }

  Names labels;
  for (const Input& input : call.inputs) {
    const auto earlier = std::ranges::count(labels, quote(input.label));
    labels.push_back(quote(input.label));
    const std::string name = "the input " + labels.back() + (earlier > 0 ? concat(" #", earlier + 1) : "");
    facts[name] = state_of(input, fingerprints);
    add_options(input.options, " for " + name, facts);
    add_variant(input.variant, " of " + name, facts);
  }
  if (labels.size() > 1) facts["the order of the inputs"] = join(labels, ", ");
  return facts;
}

}  // namespace oxide::core
