// The stage's part of the cache folder, which concurrent runs share.
#pragma once

#include <filesystem>
#include <functional>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

namespace oxide::frontend {

/// The folder for `name` that belongs to `key`. It may not exist.
std::filesystem::path cache_entry(const Context& context, const std::string& name,
                                  const std::vector<std::string>& key);

/// What to lock while writing to `entry`.
std::filesystem::path lock_file(const std::filesystem::path& entry);

/// Unless `entry` exists, has `fill` write another folder and renames that. One process does the work and
/// the others wait for it. An interrupted attempt leaves no entry.
void fill_once(const std::filesystem::path& entry,
               const std::function<void(const std::filesystem::path&)>& fill);

}  // namespace oxide::frontend
