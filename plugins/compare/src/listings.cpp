#include "listings.hpp"

#include <cctype>
#include <map>
#include <oxide/support/digest.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

namespace oxide::compare {
namespace {

namespace fs = std::filesystem;

/// A name that had to change gains a hash, so that no two meet.
std::string file_name(const std::string& name) {
  constexpr std::size_t longest = 160;
  std::string safe = name.substr(0, longest);
  for (char& byte : safe) {
    const bool is_safe = std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
                         std::string_view(",=+-.").find(byte) != std::string_view::npos;
    if (!is_safe) byte = '_';
  }
  if (safe.starts_with('.')) safe[0] = '_';
  return safe == name && !name.empty() ? safe : concat(safe, "-", sha256(name).substr(0, 8));
}

}  // namespace

void write_listings(const fs::path& folder, const report::Report& report) {
  fs::create_directories(folder);
  // Rows share most texts, and links keep a large sweep small.
  std::map<std::string, fs::path> written;
  const auto write = [&](const fs::path& path, const report::TextKey& key, const std::string& header = {}) {
    if (report.text(key).empty()) return;
    const auto [first, is_new] = written.try_emplace(header + key, path);
    std::error_code error;
    fs::create_directories(path.parent_path());
    if (!is_new) fs::create_hard_link(first->second, path, error);
    if (is_new || error) write_file(path, concat(header, report.text(key)));
  };
  for (const report::Row& row : report.rows) {
    for (const report::Contestant& contestant : row.contestants) {
      for (const report::Code& code : contestant.code) {
        const std::string kernel = file_name(code.kernel);
        const std::string stem =
            (folder / file_name(row.name) / file_name(contestant.name) / kernel).string();
        const auto header = [&](const char* extension) {
          return concat("--- ", file_name(report.baseline), "/", kernel, extension, "\n+++ ",
                        file_name(contestant.name), "/", kernel, extension, "\n");
        };
        write(stem + ".rs", code.source);
        write(stem + ".ptx", code.ptx);
        write(stem + ".sass", code.sass);
        write(stem + ".ptx.diff", code.ptx_diff, header(".ptx"));
        write(stem + ".sass.diff", code.sass_diff, header(".sass"));
      }
    }
  }
}

}  // namespace oxide::compare
