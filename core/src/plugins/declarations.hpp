// Learns what plugins declare without running their code in the engine, and remembers it, because loading one
// that links LLVM takes longer than a cached run.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cache/memo.hpp"
#include "plugins/stage_type.hpp"

namespace oxide::core {

/// What the stages of one plugin share.
class PluginFile {
 public:
  /// With no memo, nothing is remembered.
  PluginFile(std::filesystem::path path, const Memo* memo, bool built_in);

  const std::filesystem::path& path() const { return path_; }
  bool is_built_in() const { return built_in_; }
  bool is_loaded() const { return loaded_.has_value(); }

  /// Loads it into this process, unless that is done. Throws std::runtime_error.
  const std::vector<StageType>& load();
  /// Leaves it to the first callback to report a failure.
  void try_to_load();

  /// An answer holds until the plugin or a library of its is touched.
  std::optional<std::string> recall(const std::string& detail);
  void remember(const std::string& detail, const std::string& answer);

 private:
  std::filesystem::path path_;
  std::optional<Memo> memo_;
  bool built_in_;
  std::string question_;
  Moment since_ = now();
  std::optional<std::vector<StageType>> loaded_;
};

struct Declarations {
  std::vector<StageType> types;    ///< Their callbacks load the plugin into the process that calls them.
  std::optional<Message> problem;  ///< Why there are none.
};

/// One for each file. Only a plugin that is built in or has a cacheable stage has promised to declare the
/// same each time, and is remembered.
std::vector<Declarations> declarations_of(const std::vector<std::filesystem::path>& files, const Memo* memo,
                                          bool built_in);

/// Whether its plugin came with the engine.
bool is_shipped(const StageType& type);

/// Loads a shipped, cacheable stage's plugin into the engine, so that no worker waits for LLVM. Does nothing
/// for any other.
void preload(const StageType& type);

}  // namespace oxide::core
