// A folder of named records, bounded in size. Any number of processes may use it, and be killed, at once.
//
//   X/HASH.oxide       a record: one line with the format, its version and a checksum, then the content
//   oxide-cache-size   an upper bound on their total size, so that few writes need to scan them
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace oxide::core {

class Store {
 public:
  struct Found {
    std::optional<std::string> content;
    bool damaged = false;
  };
  struct Usage {
    std::uint64_t files = 0;
    std::uint64_t bytes = 0;
  };

  Store(std::filesystem::path folder, std::uint64_t limit) : folder_(std::move(folder)), limit_(limit) {}

  /// Counts as a use. Never gives content other than what was put under that name.
  Found get(const std::string& name) const;
  /// Drops the least recently used records if the limit is passed. Throws std::runtime_error.
  void put(const std::string& name, std::string_view content) const;

  Usage usage() const;
  /// Removes the records, and no other file. Throws std::runtime_error.
  void clear() const;

  const std::filesystem::path& folder() const { return folder_; }
  std::uint64_t limit() const { return limit_; }

 private:
  std::filesystem::path path_of(const std::string& name) const;
  void reserve(std::uint64_t bytes) const;

  std::filesystem::path folder_;
  std::uint64_t limit_;
};

}  // namespace oxide::core
