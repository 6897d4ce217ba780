// What an entry depends on beyond its key, and whether that still holds.
#pragma once

#include <filesystem>
#include <vector>

#include "cache/entry.hpp"
#include "cache/fingerprints.hpp"

namespace oxide::core {

/// What the stage named, once each and less what the key covers, and what it may have read without saying.
/// With `holds_a_place`, the entry is good only for the same paths.
std::vector<Entry::Need> needs_of(const Call& call, const std::vector<Dependency>& named, bool holds_a_place);

struct Survey {
  Sight sight;
  std::vector<Dependency> dependencies;  ///< With their digests.
};

/// Their present state. `folder` is where the outputs end up. Throws std::runtime_error for one that cannot
/// be known.
Survey survey(const std::vector<Entry::Need>& needs, const Call& call, const std::filesystem::path& folder,
              Fingerprints& fingerprints);

/// Whether `path` is `folder` or lies under it, as both are written.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace oxide::core
