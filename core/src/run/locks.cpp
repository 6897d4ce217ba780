#include "run/locks.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <system_error>

#include "base/words.hpp"

namespace oxide::core {
namespace {

/// Where the file system has no locks, runs go ahead unguarded.
Descriptor lock(Descriptor file, const std::function<void()>& on_wait) {
  if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    on_wait();
    while (flock(file.number(), LOCK_EX) != 0 && errno == EINTR) {
    }
  }
  return file;
}

}  // namespace

Descriptor lock_folder(const std::filesystem::path& folder, const std::function<void()>& on_wait) {
  return lock(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)), on_wait);
}

Descriptor lock_resource(const std::string& name, const std::function<void()>& on_wait) {
  std::error_code error;
  const auto folder = std::filesystem::temp_directory_path(error);
  if (error) return Descriptor();
  const auto path = folder / ("oxide-pipeline-" + replaced(name, "/", "-") + ".lock");
  constexpr int flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  // In a sticky folder, O_CREAT is refused on another user's file.
  if (const Descriptor made(open(path.c_str(), flags | O_CREAT | O_EXCL, 0444)); made.is_open()) {
    fchmod(made.number(), 0444);
  }
  return lock(Descriptor(open(path.c_str(), flags)), on_wait);
}

}  // namespace oxide::core
