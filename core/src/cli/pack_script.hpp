// The script `run` of a pack.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace oxide::core {

/// It refuses a glibc that is older than one of `binaries` needs, which the loader would say less clearly.
std::string pack_script(const std::vector<std::filesystem::path>& binaries);

}  // namespace oxide::core
