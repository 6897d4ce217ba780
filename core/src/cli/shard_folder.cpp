#include "cli/shard_folder.hpp"

#include <fstream>

namespace oxide::core {

namespace fs = std::filesystem;

fs::path default_out(const fs::path& config, const std::optional<Shard>& shard) {
  const fs::path out = "oxide-out" / config.stem();
  return shard ? concat(out.string(), "-shards/", shard->name()) : out.string();
}

void reserve_out(const fs::path& out, const std::optional<Shard>& shard) {
  const std::string prefix = ".oxide-shard-";
  const fs::path own = shard ? out / (prefix + shard->name()) : fs::path();
  std::error_code ignored;  // The run reports a folder that it cannot write in.
  if (shard) {
    fs::create_directories(out, ignored);
    // Marking before looking, so that of two shards that start at once one sees the other.
    const std::ofstream mark(own);
  }
  const std::vector<fs::path> entries{fs::directory_iterator(out, ignored), fs::directory_iterator()};
  for (const fs::path& entry : entries) {
    const std::string name = entry.filename();
    if (!name.starts_with(prefix) || entry == own) continue;
    if (shard && !name.starts_with(concat(prefix, shard->index, "-"))) {
      fs::remove(own, ignored);
      throw UsageError(
          concat("--out: ", out.string(), " holds the results of shard ",
                 replaced(name.substr(prefix.size()), "-of-", "/")),
          concat("give each shard a folder of its own, such as ", (out / shard->name()).string()));
    }
    fs::remove(entry, ignored);
  }
}

}  // namespace oxide::core
