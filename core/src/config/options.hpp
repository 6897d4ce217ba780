// Declared option types, and values checked against them.
#pragma once

#include <oxide/plugin.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/yaml.hpp"

namespace oxide::core {

/// The engine's copy of an oxide_option.
struct OptionType {
  std::string name;
  std::string help;
  std::uint32_t type = OXIDE_TYPE_RECORD;
  bool required = false;
  std::optional<std::string> default_value;
  Names choices;
  std::vector<OptionType> children;
  bool names_axes = false;  ///< Declared as OXIDE_TYPE_AXES.

  /// "an integer", "a list of paths", ...
  std::string describe() const;
};

/// What becomes an oxide_value.
struct OptionValue {
  std::uint32_t type = OXIDE_TYPE_RECORD;
  std::string key;
  std::string text;
  std::int64_t integer = 0;
  double number = 0;
  std::vector<OptionValue> items;
  Location at;
  bool is_default = false;

  bool is_map() const { return type == OXIDE_TYPE_MAP || type == OXIDE_TYPE_RECORD; }
  bool is_scalar() const { return !is_map() && type != OXIDE_TYPE_LIST; }
  bool is_path() const { return type == OXIDE_TYPE_INPUT_PATH || type == OXIDE_TYPE_OUTPUT_PATH; }
  const OptionValue* find(std::string_view name) const;
};

/// Checks a stage's options against its record of them, and fills in defaults. `use` names the stage type,
/// and `stage_at` is where messages about a missing option or a default point.
OptionValue check_options(const OptionType& record, const Node& given, const std::string& use,
                          const Location& stage_at);

}  // namespace oxide::core
