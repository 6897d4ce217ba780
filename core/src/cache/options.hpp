// How the user wants the stage cache used.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace oxide::core {

struct CacheOptions {
  bool enabled = false;
  bool explain = false;
  std::filesystem::path folder;
  std::uint64_t limit = 0;  ///< In bytes.
  std::string subject;      ///< The config or source. `--explain` compares a run with the last of the same.
};

/// From OXIDE_STAGE_CACHE and OXIDE_CACHE_SIZE. Throws a UsageError.
CacheOptions read_cache_variables(const std::filesystem::path& cache_dir);

/// "1.5 MiB"
std::string size_text(std::uint64_t bytes);

}  // namespace oxide::core
