#include "run/owned_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <oxide/support/files.hpp>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "base/console.hpp"
#include "base/message.hpp"
#include "base/words.hpp"
#include "run/locks.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

constexpr const char* list_header = "oxide-pipeline files, version 1";

fs::path list_of(const fs::path& folder, Content content) {
  return folder / (content == Content::Pack ? ".oxide-pack" : ".oxide-outputs");
}

/// One line that changes when the file does.
std::string fingerprint(const fs::path& path, const fs::path& folder) {
  const std::string name = replaced(path.lexically_relative(folder).string(), "\n", "\\n");
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return "folder " + name;
  return concat(status.st_size, ' ', status.st_mtim.tv_sec, '.', status.st_mtim.tv_nsec, ' ', name);
}

/// Each folder comes after what it holds.
std::vector<fs::path> contents(const fs::path& folder) {
  std::vector<fs::path> paths{fs::recursive_directory_iterator(folder), fs::recursive_directory_iterator()};
  std::ranges::reverse(paths);
  return paths;
}

void remove_listed(const fs::path& folder, Content content) {
  std::set<std::string> listed;
  std::istringstream lines(read_file(list_of(folder, content)));
  for (std::string line; std::getline(lines, line);) listed.insert(line);
  if (!listed.contains(list_header)) return;
  std::error_code ignored;  // A folder that still holds someone's file stays.
  for (const fs::path& path : contents(folder)) {
    if (listed.contains(fingerprint(path, folder))) fs::remove(path, ignored);
  }
  fs::remove(list_of(folder, content));
}

bool is_taken(const fs::path& path) {
  return fs::exists(fs::symlink_status(path));
}

bool is_plain_folder(const fs::path& path) {
  return fs::is_directory(fs::symlink_status(path));
}

/// Makes the folder and locks it. Its last holder removes it, perhaps while we wait.
Descriptor occupy(const fs::path& folder) {
  for (;;) {
    fs::create_directories(folder);
    Descriptor lock = lock_folder(folder, [] {});
    struct stat held{};
    struct stat named{};
    if (stat(folder.c_str(), &named) != 0) continue;
    if (fstat(lock.number(), &held) != 0 || held.st_ino == named.st_ino) return lock;
  }
}

}  // namespace

void seal_folder(const fs::path& folder, Content content) {
  std::string list = std::string(list_header) + "\n";
  for (const fs::path& path : contents(folder)) list += fingerprint(path, folder) + "\n";
  write_file(list_of(folder, content), list);
}

bool is_sealed(const fs::path& folder, Content content) {
  std::error_code ignored;
  return is_plain_folder(folder) && fs::is_regular_file(list_of(folder, content), ignored);
}

bool is_foreign(const fs::path& folder, Content content) {
  return is_taken(folder) && !is_sealed(folder, content) &&
         !(is_plain_folder(folder) && fs::is_empty(folder));
}

void retire_folder(const fs::path& folder, Content content, const fs::path& keep_as) {
  if (is_sealed(folder, content)) remove_listed(folder, content);
  if (!is_foreign(folder, content)) {
    fs::remove(folder);
    return;
  }
  fs::path kept = keep_as;
  for (int number = 2; is_taken(kept); ++number) kept = concat(keep_as.string(), "-", number);
  fs::rename(folder, kept);
  print_diagnostic(
      render({Level::Warning, "files that were added or edited by hand are now in " + kept.string()}));
}

void replace_folder(const fs::path& target, Content content,
                    const std::function<void(const fs::path&)>& fill) {
  const fs::path staging = target.parent_path() / concat('.', target.filename().string(), ".oxide-partial");
  const fs::path draft = staging / "draft";  // Never holds another's files.
  const fs::path whole = staging / "whole";  // The new folder, and after the exchange the old one.
  const fs::path kept = target.string() + ".kept";
  const Descriptor lock = occupy(staging);
  const auto clear = [&] {
    fs::remove_all(draft);
    retire_folder(whole, content, kept);
  };
  std::exception_ptr failure;
  try {
    clear();
    fs::create_directory(draft);
    fill(draft);
    seal_folder(draft, content);
    fs::rename(draft, whole);
    if (renameat2(AT_FDCWD, whole.c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) != 0) {
      // There is no target yet, or the file system cannot exchange, as NFS cannot.
      if (errno != ENOENT && errno != EINVAL && errno != ENOSYS)
        throw std::system_error(errno, std::generic_category(), "cannot replace " + target.string());
      retire_folder(target, content, kept);
      fs::rename(whole, target);
    }
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  clear();
  rmdir(staging.c_str());
  if (failure) std::rethrow_exception(failure);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  const fs::path relative =
      fs::weakly_canonical(path, ignored).lexically_relative(fs::weakly_canonical(folder, ignored));
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace oxide::core
