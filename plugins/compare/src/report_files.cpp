#include "report_files.hpp"

#include <algorithm>

namespace oxide::compare {
namespace {

namespace fs = std::filesystem;

/// The engine's folders for unfinished, outdated and edited outputs.
bool is_set_aside(const fs::path& folder) {
  const std::string suffix = folder.extension();
  return folder.filename() == ".oxide-work" || suffix == ".stale" || suffix == ".kept" ||
         suffix.starts_with(".kept-");
}

std::vector<fs::path> find_reports(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> found;
  for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
    if (is_set_aside(entry->path())) entry.disable_recursion_pending();
    if (entry->path().filename() == "report.json") found.push_back(entry->path());
  }
  std::ranges::sort(found);
  return found;
}

std::string short_name(const fs::path& path) {
  const fs::path relative = path.lexically_relative(fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

}  // namespace

std::vector<ReportFile> read_reports(Value path) {
  std::vector<ReportFile> files;
  try {
    for (const fs::path& file : find_reports(path.path()))
      files.push_back({short_name(file), report::read(file)});
  } catch (const Error& error) {
    throw ConfigError(path, error.what(),
                      error.fix().empty() ? "name a report.json that a `compare` stage wrote" : error.fix());
  } catch (const fs::filesystem_error& error) {
    throw ConfigError(path, "cannot search " + path.text() + ": " + error.code().message());
  }
  return files;
}

}  // namespace oxide::compare
