// The files that a pack carries, and where in it they lie.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "config/options.hpp"
#include "plugins/call.hpp"

namespace oxide::core {

/// Every path that it returns is relative to the pack.
class PackedFiles {
 public:
  /// With its manifest beside it. An equal artifact that was added before serves for both.
  std::filesystem::path add_artifact(const std::string& folder, const Published& artifact);

  /// An option's path to read or to write.
  std::filesystem::path add_path(const OptionValue& value);

  /// From a path in the pack to the file or folder to copy there.
  const std::map<std::filesystem::path, std::filesystem::path>& copies() const { return copies_; }

 private:
  std::filesystem::path free_path(const std::string& folder, const std::filesystem::path& name);

  std::map<std::filesystem::path, std::filesystem::path> copies_;
  std::map<std::string, std::filesystem::path> artifacts_;  ///< By content.
  std::map<std::pair<bool, std::filesystem::path>, std::filesystem::path> paths_;
  std::set<std::filesystem::path> taken_;
  std::map<std::filesystem::path, int> numbers_;
};

}  // namespace oxide::core
