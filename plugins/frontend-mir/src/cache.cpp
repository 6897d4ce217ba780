#include "cache.hpp"

#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

namespace oxide::frontend {

namespace fs = std::filesystem;

fs::path cache_entry(const Context& context, const std::string& name, const std::vector<std::string>& key) {
  const std::size_t hash = std::hash<std::string>{}(join(key, std::string(1, '\0')));
  const fs::path folder = context.cache_dir() / "frontend-mir";
  fs::create_directories(folder);
  return folder / concat(name, '-', std::hex, hash);
}

fs::path lock_file(const fs::path& entry) {
  return entry.string() + ".lock";
}

void fill_once(const fs::path& entry, const std::function<void(const fs::path&)>& fill) {
  if (fs::exists(entry)) return;
  const FileLock lock(lock_file(entry));
  if (fs::exists(entry)) return;
  const fs::path partial = entry.string() + ".partial";
  fs::remove_all(partial);
  fs::create_directories(partial);
  fill(partial);
  fs::rename(partial, entry);
}

}  // namespace oxide::frontend
