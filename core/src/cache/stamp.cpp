#include "cache/stamp.hpp"

#include <sys/stat.h>

#include <ctime>
#include <thread>

namespace oxide::core {
namespace {

using std::chrono::nanoseconds;
using std::chrono::seconds;

Moment moment_of(const timespec& time) {
  return Moment(seconds(time.tv_sec) + nanoseconds(time.tv_nsec));
}

bool is_after(const timespec& time, Moment moment) {
  // Some file systems round down, by as much as two seconds.
  return moment_of(time) + seconds(time.tv_nsec == 0 ? 2 : 0) > moment;
}

}  // namespace

std::string stamp_of(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  std::string stamp = std::to_string(status.st_dev) + ' ' + std::to_string(status.st_ino);
  for (const auto number : {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                            status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
    stamp += ' ' + std::to_string(number);
  }
  return stamp;
}

bool changed_since(const std::filesystem::path& path, Moment moment) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) return false;
  if (is_after(status.st_ctim, moment)) return true;
  return S_ISLNK(status.st_mode) && stat(path.c_str(), &status) == 0 && is_after(status.st_ctim, moment);
}

bool swapped_since(const std::filesystem::path& folder, Moment moment) {
  struct stat status{};
  if (lstat(folder.c_str(), &status) != 0 || !is_after(status.st_ctim, moment)) return false;
  // A folder that only gained or lost a file has a new mtime too.
  return S_ISLNK(status.st_mode) || !is_after(status.st_mtim, moment);
}

void wait_until_past(Moment moment) {
  // Bounded, because the clock may have been set back.
  for (int tries = 0; tries < 40; ++tries) {
    timespec coarse{};
    clock_gettime(CLOCK_REALTIME_COARSE, &coarse);
    if (moment_of(coarse) > moment) return;
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
}

}  // namespace oxide::core
