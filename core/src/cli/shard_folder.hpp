// Keeps shards from replacing each other's results.
#pragma once

#include <filesystem>
#include <optional>

#include "graph/shard.hpp"

namespace oxide::core {

/// Where outputs go without `--out`.
std::filesystem::path default_out(const std::filesystem::path& config, const std::optional<Shard>& shard);

/// Marks the folder as this shard's, or as no shard's. Throws a UsageError if it is another's.
void reserve_out(const std::filesystem::path& out, const std::optional<Shard>& shard);

}  // namespace oxide::core
