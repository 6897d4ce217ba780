// Each function throws oxide::Error, naming the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace oxide {

std::string read_file(const std::filesystem::path& path);

/// Makes the folder if needed. A reader sees the old content or all of the new.
void write_file(const std::filesystem::path& path, std::string_view content);

/// An exclusive lock between processes. It waits for the holder, and dies with the process.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

/// A new folder, removed with its content on destruction.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  /// Keeps the folder after all, and returns its path.
  std::filesystem::path release() { return std::exchange(path_, {}); }

 private:
  std::filesystem::path path_;
};

}  // namespace oxide
