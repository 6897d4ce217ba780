// All that is known of a call before it runs and can change its result. Equal facts are the same work.
#pragma once

#include <vector>

#include "cache/fingerprints.hpp"

namespace oxide::core {

inline constexpr const char* cache_folder_fact = "the cache folder";

/// Leaves out `timeout`, and where the work folder and the inputs lie. A cacheable stage's input folders
/// count by path alone. Throws std::runtime_error if something cannot be read.
Facts facts_of(const Call& call, Fingerprints& fingerprints);

/// The values of that OXIDE_TYPE_, at any depth, in the options of the call and of its inputs.
std::vector<std::filesystem::path> paths_of(const Call& call, std::uint32_t type);

}  // namespace oxide::core
