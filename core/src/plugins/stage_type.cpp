#include "plugins/stage_type.hpp"

#include <algorithm>
#include <cstring>
#include <oxide/plugin.hpp>

namespace oxide::core {
namespace {

void require(bool holds, const std::string& problem) {
  if (!holds) throw Error(problem);
}

/// A plugin built against another release has shorter or longer structs. What it lacks reads as zero.
template <class Struct>
Struct read_sized(const Struct* raw) {
  Struct copy{};
  std::memcpy(&copy, raw, std::min(raw->size, sizeof(Struct)));
  return copy;
}

std::string text(const char* raw) {
  return raw != nullptr ? raw : "";
}

template <class Item, class Read>
auto read_list(const Item* const* list, Read read) {
  std::vector<decltype(read(*list))> all;
  for (; list != nullptr && *list != nullptr; ++list) all.push_back(read(*list));
  return all;
}

void require_distinct(const Names& names, const std::string& what) {
  for (const std::string& name : names) {
    require(!name.empty(), "one of its " + what + " has no name");
    require(std::ranges::count(names, name) == 1, "two of its " + what + " are named " + quote(name));
  }
}

OptionType read_option(const oxide_option* sized, std::size_t depth) {
  require(depth < max_config_depth, "its options nest more than 64 levels deep");
  const oxide_option raw = read_sized(sized);
  OptionType option{.name = text(raw.name),
                    .help = text(raw.help),
                    .type = raw.type,
                    .required = raw.required != 0,
                    .choices = read_list(raw.choices, text),
                    .children = read_list(
                        raw.children, [&](const oxide_option* it) { return read_option(it, depth + 1); })};
  if (raw.default_value != nullptr) option.default_value = raw.default_value;

  const std::string subject = "the option " + quote(option.name);
  require(raw.type >= OXIDE_TYPE_BOOL && raw.type <= OXIDE_TYPE_AXES,
          subject + " has the unknown type " + std::to_string(raw.type));
  require(raw.type != OXIDE_TYPE_CHOICE || !option.choices.empty(), subject + " has no choices");
  const bool holds_others =
      raw.type == OXIDE_TYPE_LIST || raw.type == OXIDE_TYPE_MAP || raw.type == OXIDE_TYPE_ONE_OF;
  require(!holds_others || !option.children.empty(), subject + " does not say what it holds");
  if (raw.type == OXIDE_TYPE_AXES) {
    option.type = OXIDE_TYPE_LIST;
    option.names_axes = true;
    option.children = {{.name = "axis", .type = OXIDE_TYPE_STRING}};
  }
  if (raw.type == OXIDE_TYPE_RECORD)
    require_distinct(names_of(option.children, &OptionType::name), "options");
  return option;
}

OutputType read_output(const oxide_output* sized) {
  const oxide_output raw = read_sized(sized);
  return {text(raw.name), text(raw.help), text(raw.kind), text(raw.kind_option)};
}

void check_stage_type(const StageType& type) {
  require(type.run != nullptr, "it has no run callback");
  const Names options = names_of(type.options.children, &OptionType::name);
  require(std::ranges::count(options, timeout_option) == 1, "the option 'timeout' is the engine's");
  require_distinct(options, "options");
  require_distinct(names_of(type.outputs, &OutputType::name), "outputs");
  for (const OutputType& output : type.outputs) {
    require(!output.kind.empty() || has(options, output.kind_option),
            "the output " + quote(output.name) + " has neither a kind nor an option that gives one");
  }
}

StageType read_stage(const oxide_stage* sized, const std::filesystem::path& file) {
  const oxide_stage raw = read_sized(sized);
  StageType type{
      .name = text(raw.name),
      .help = text(raw.help),
      .file = file,
      .launches = (raw.flags & OXIDE_STAGE_LAUNCHES) != 0,
      .cacheable = (raw.flags & (OXIDE_STAGE_CACHEABLE | OXIDE_STAGE_LAUNCHES)) == OXIDE_STAGE_CACHEABLE,
      .input_kinds = read_list(raw.input_kinds, text),
      .many_inputs = (raw.input_flags & OXIDE_INPUT_MANY) != 0,
      .input_optional = (raw.input_flags & OXIDE_INPUT_OPTIONAL) != 0,
      .survives_failure = (raw.input_flags & OXIDE_INPUT_SURVIVES_FAILURE) != 0,
      .takes_contestants = (raw.input_flags & OXIDE_INPUT_CONTESTANTS) != 0,
      .takes_all_variants = (raw.input_flags & OXIDE_INPUT_ALL_VARIANTS) != 0,
      .history_kinds = read_list(raw.history_kinds, text),
      .outputs = read_list(raw.outputs, read_output),
      .exclusive_resource = text(raw.exclusive_resource),
      .raw = sized,
      .run = raw.run,
      .check = raw.check,
      .doctor = raw.doctor};
  try {
    type.options.children = read_list(raw.options, [](const oxide_option* it) { return read_option(it, 0); });
    type.options.children.push_back({.name = timeout_option,
                                     .help = "Seconds after which the stage is stopped",
                                     .type = OXIDE_TYPE_NUMBER});
    check_stage_type(type);
  } catch (const Error& error) {
    throw Error("in its stage " + quote(type.name) + ", " + error.what());
  }
  return type;
}

}  // namespace

std::vector<StageType> read_stage_types(const oxide_plugin* plugin, const std::filesystem::path& file) {
  require(plugin != nullptr, "its oxide_plugin_entry returned NULL");
  const oxide_plugin raw = read_sized(plugin);
  require(raw.abi_version == OXIDE_ABI_VERSION, concat("it is built for plugin ABI version ", raw.abi_version,
                                                       ", and this engine has version ", OXIDE_ABI_VERSION));
  auto types = read_list(raw.stages, [&](const oxide_stage* it) { return read_stage(it, file); });
  require_distinct(names_of(types, &StageType::name), "stages");
  return types;
}

}  // namespace oxide::core
