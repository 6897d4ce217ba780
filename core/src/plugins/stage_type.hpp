// What a plugin declares, copied out of its C structs and checked.
#pragma once

#include <oxide/plugin.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "config/options.hpp"

namespace oxide::core {

class PluginFile;

inline constexpr const char* timeout_option = "timeout";

struct OutputType {
  std::string name;
  std::string help;
  std::string kind;
  std::string kind_option;
};

/// plugins/declarations.cpp lists the fields that are remembered between runs.
struct StageType {
  std::string name;
  std::string help;
  std::filesystem::path file;
  bool launches = false;
  bool cacheable = false;
  Names input_kinds;
  bool many_inputs = false;
  bool input_optional = false;
  bool survives_failure = false;
  bool takes_contestants = false;
  bool takes_all_variants = false;
  Names history_kinds;
  std::vector<OutputType> outputs;
  OptionType options;  ///< A record. The engine's `timeout` is its last field.
  std::string exclusive_resource;
  const oxide_stage* raw = nullptr;
  oxide_callback run = nullptr;
  oxide_callback check = nullptr;
  oxide_callback doctor = nullptr;
  std::shared_ptr<PluginFile> plugin;  ///< Null if its callbacks are the plugin's own.
  /// It stands in for a stage that a broken plugin may have had. It takes and makes anything, and never runs.
  bool is_missing = false;

  bool takes(const std::string& kind) const { return has(input_kinds, kind) || has(input_kinds, "*"); }
  bool makes(const std::string& kind) const { return has(names_of(outputs, &OutputType::kind), kind); }
};

/// Throws oxide::Error if the declarations break the ABI's rules.
std::vector<StageType> read_stage_types(const oxide_plugin* plugin, const std::filesystem::path& file);

}  // namespace oxide::core
