#include "oxide/support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <oxide/plugin.hpp>
#include <system_error>

#include "oxide/support/text.hpp"

namespace oxide {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view verb, const fs::path& path, int code) {
  throw Error(concat("cannot ", verb, " ", path.string(), ": ", std::generic_category().message(code)));
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) fail("create", folder, error.value());
}

// These return 0 or an errno.
int write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

int close_after(int descriptor, int code) {
  return close(descriptor) != 0 && code == 0 ? errno : code;
}

int write_in_place(const fs::path& path, std::string_view content, int flags) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  return descriptor < 0 ? errno : close_after(descriptor, write_all(descriptor, content));
}

// Where the file system can, the file has no name until it is whole, so a kill leaves no part of it behind.
int write_new(const fs::path& path, std::string_view content) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (const int unnamed = open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666); unnamed >= 0) {
    const int code = write_all(unnamed, content);
    const std::string handle = concat("/proc/self/fd/", unnamed);
    if (code != 0 || linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0)
      return close_after(unnamed, code);
    close(unnamed);
  }
  return write_in_place(path, content, O_CREAT | O_EXCL);
}

// Process ids repeat between the containers and machines that share a folder.
fs::path partial_name(const fs::path& path) {
  std::uint64_t number = 0;
  if (getrandom(&number, sizeof number, GRND_NONBLOCK) != sizeof number) number = getpid();
  return concat(path.string(), ".partial-", std::hex, number);
}

}  // namespace

std::string read_file(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail("read", path, errno);
  std::string content;
  std::array<char, 65536> chunk;
  ssize_t count = 0;
  while ((count = read(descriptor, chunk.data(), chunk.size())) != 0) {
    if (count > 0) {
      content.append(chunk.data(), static_cast<std::size_t>(count));
    } else if (const int code = errno; code != EINTR) {
      close(descriptor);
      fail("read", path, code);
    }
  }
  close(descriptor);
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
  std::error_code ignored;
  if (const fs::file_status status = fs::status(path, ignored); exists(status) && !is_regular_file(status)) {
    if (const int code = write_in_place(path, content, O_TRUNC); code != 0) fail("write", path, code);
    return;
  }
  make_folder(path.parent_path());
  const fs::path target = fs::is_symlink(path, ignored) ? fs::weakly_canonical(path) : path;
  const fs::path partial = partial_name(target);
  int code = write_new(partial, content);
  if (code == 0 && rename(partial.c_str(), target.c_str()) != 0) code = errno;
  if (code != 0) {
    unlink(partial.c_str());
    fail("write", path, code);
  }
}

FileLock::FileLock(const fs::path& path) {
  make_folder(path.parent_path());
  descriptor_ = open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail("open", path, errno);
  while (flock(descriptor_, LOCK_EX) != 0) {
    if (const int code = errno; code != EINTR) {
      close(descriptor_);
      fail("lock", path, code);
    }
  }
}

FileLock::~FileLock() {
  close(descriptor_);
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  make_folder(parent);
  std::string pattern = (fs::canonical(parent) / "oxide-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) fail("create a folder in", parent, errno);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace oxide
