// Calls one of a stage's callbacks, in this process, through the C ABI.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <variant>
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
  std::string stage;                     ///< The id of the stage that made it.
  const OptionValue* variant = nullptr;  ///< As in oxide_artifact, like `options`.
  const OptionValue* options = nullptr;
};

/// What a stage passed to `depend`.
struct Dependency {
  std::uint32_t what = OXIDE_DEPEND_FILE;
  std::string name;
  std::string note;
  std::string sha256;  ///< Empty until the engine has looked, and for what is absent.
  std::string stamp;   ///< Of its file, at the moment when it was named.

  bool is_path() const { return what != OXIDE_DEPEND_VARIABLE && what != OXIDE_DEPEND_UNKNOWN; }
};

struct Published {
  std::string output;
  std::filesystem::path path;
  std::filesystem::path manifest;
  std::string sha256;  ///< Of the payload, once the stage has ended.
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
  const OptionValue* variant = nullptr;
  std::filesystem::path history;
};

using Notice = std::variant<Message, Published, Dependency>;

/// Returns the callback's OXIDE_ status.
std::int32_t invoke(const Call& call, const std::function<void(const Notice&)>& listener);

}  // namespace oxide::core
