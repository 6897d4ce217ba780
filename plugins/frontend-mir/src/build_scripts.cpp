#include "build_scripts.hpp"

#include <unistd.h>

#include <oxide/support/digest.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

// Cargo keeps what a script printed here, and writes it on each run. Without it, the script and all that
// follows it are stale.
constexpr const char* printed = "output";

std::string digest_of(BuildInputs::Paths paths) {
  for (const fs::path& path : BuildInputs::Paths(paths)) {
    if (!fs::is_directory(path)) continue;
    fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied);
    for (; entry != fs::end(entry); ++entry) {
      paths.insert(entry->path());
      if (access((entry->path() / "CACHEDIR.TAG").c_str(), F_OK) == 0) entry.disable_recursion_pending();
    }
  }
  std::string list;
  for (const fs::path& path : paths) {
    if (access(path.c_str(), R_OK) == 0 && fs::is_regular_file(path))
      list += concat(path, sha256_of_file(path), '\n');
  }
  return sha256(list);
}

}  // namespace

bool forget_stale_scripts(const BuildInputs& inputs) {
  bool forgot = false;
  for (const auto& [out_dir, files] : inputs.scripts) {
    const fs::path unit = out_dir.parent_path();
    if (!fs::exists(unit / printed)) continue;
    const fs::path record = unit / "oxide-inputs";
    const std::string run = concat(fs::last_write_time(unit / printed).time_since_epoch().count(), ' ');
    const std::string now = run + digest_of(files);
    const std::string before = fs::exists(record) ? read_file(record) : "";
    if (before == now) continue;
    if (before.starts_with(run)) {
      fs::remove(unit / printed);
      forgot = true;
    } else {
      write_file(record, now);
    }
  }
  return forgot;
}

}  // namespace oxide::frontend
