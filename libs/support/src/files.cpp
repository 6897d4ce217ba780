#include "oxide/support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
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

// Returns 0 or an errno.
int write_and_close(int descriptor, std::string_view content) {
  int code = 0;
  while (!content.empty() && code == 0) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written >= 0) {
      content.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      code = errno;
    }
  }
  return close(descriptor) != 0 && code == 0 ? errno : code;
}

int write_in_place(const fs::path& path, std::string_view content) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  return descriptor < 0 ? errno : write_and_close(descriptor, content);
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
    if (const int code = write_in_place(path, content); code != 0) fail("write", path, code);
    return;
  }
  make_folder(path.parent_path());
  const fs::path target = fs::is_symlink(path, ignored) ? fs::weakly_canonical(path) : path;
  const fs::path partial = concat(target.string(), ".partial-", getpid());
  int code = write_in_place(partial, content);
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
  std::string pattern = (parent / "oxide-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) fail("create a folder in", parent, errno);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace oxide
