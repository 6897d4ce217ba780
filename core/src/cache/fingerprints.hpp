// The present state of files, tools and variables.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cache/facts.hpp"
#include "cache/memo.hpp"
#include "plugins/call.hpp"

namespace oxide::core {

struct Sight {
  Facts facts;
  std::vector<std::filesystem::path> files;  ///< The files and folders that the facts were read from.
};

/// Each function throws std::runtime_error for what cannot be read, or read twice, like a pipe.
class Fingerprints {
 public:
  explicit Fingerprints(const std::filesystem::path& cache_dir) : memo_(cache_dir) {}

  /// Adds its state to `sight`. Returns the SHA-256 of a file or of a folder's listing; else nothing.
  std::string look(const Dependency& dependency, Sight& sight);
  void look_at_libraries(const std::filesystem::path& binary, Sight& sight);

  /// Of a file, or of all under a folder. An artifact is short-lived, so its digest is not remembered.
  std::string artifact(const std::filesystem::path& path);

 private:
  std::string content(const std::filesystem::path& file);
  std::string look_at_file(const std::string& noun, const std::filesystem::path& path, Sight& sight);
  std::string look_at_tree(const std::filesystem::path& folder, Sight& sight);

  Memo memo_;
};

}  // namespace oxide::core
