// What the file system says of a file, without reading it.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>

namespace oxide::core {

using Moment = std::chrono::system_clock::time_point;

inline Moment now() {
  return std::chrono::system_clock::now();
}

/// Its device, inode, size, mtime and ctime, after links. Empty if there is no such file.
std::string stamp_of(const std::filesystem::path& path);

/// By ctime, which no program can set back. False for a file that does not exist.
bool changed_since(const std::filesystem::path& path, Moment moment);

/// Whether a folder or link was moved or made there, which swaps the files under it and leaves their ctimes.
bool swapped_since(const std::filesystem::path& folder, Moment moment);

/// Files are stamped by a clock that lags by up to a tick. Once this returns, changed_since sees every
/// change.
void wait_until_past(Moment moment);

}  // namespace oxide::core
