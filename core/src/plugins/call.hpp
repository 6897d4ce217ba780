// Calls one of a stage's callbacks, in this process, through the C ABI.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "plugins/stage_type.hpp"

namespace oxide::core {

/// What is the same for every stage of a run.
struct Environment {
  std::filesystem::path home;
  std::filesystem::path cache;
  std::string device = "auto";
};

struct Input {
  std::string label;
  std::string kind;
  std::filesystem::path path;
  std::filesystem::path manifest;
  std::string failure;
};

struct Published {
  std::string output;
  std::filesystem::path path;
  std::filesystem::path manifest;
};

struct Call {
  const StageType* type = nullptr;
  oxide_callback callback = nullptr;
  std::string label;
  const OptionValue* options = nullptr;
  std::vector<Input> inputs;
  std::filesystem::path work_dir;
  std::filesystem::path config_dir;
  Environment environment;
};

/// Returns the callback's OXIDE_ status.
std::int32_t invoke(const Call& call, const std::function<void(const Message&)>& on_report,
                    const std::function<void(const Published&)>& on_publish);

}  // namespace oxide::core
