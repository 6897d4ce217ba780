// Answers that are slow to work out from files, remembered until one of those files is touched.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cache/stamp.hpp"
#include "cache/store.hpp"

namespace oxide::core {

class Memo {
 public:
  explicit Memo(const std::filesystem::path& cache_dir);

  std::optional<std::string> recall(const std::string& question);
  /// `answer` was worked out after `since`, from `files` or their absence. It is dropped if they are too
  /// fresh for a further edit to be sure to show, or if the folder cannot be written.
  void remember(const std::string& question, const std::string& answer,
                const std::vector<std::filesystem::path>& files, Moment since);

  const Store& store() const { return store_; }

 private:
  Store store_;
  std::map<std::string, std::string> seen_;  ///< Records that this process has read or written.
};

}  // namespace oxide::core
