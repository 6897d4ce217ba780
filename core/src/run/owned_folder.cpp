#include "run/owned_folder.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <oxide/support/files.hpp>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "base/console.hpp"
#include "base/message.hpp"
#include "base/words.hpp"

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

bool is_within(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  const fs::path relative =
      fs::weakly_canonical(path, ignored).lexically_relative(fs::weakly_canonical(folder, ignored));
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace oxide::core
