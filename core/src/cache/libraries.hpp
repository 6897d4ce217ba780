// The shared libraries that a program or plugin loads.
#pragma once

#include <filesystem>
#include <oxide/support/loader.hpp>
#include <string>
#include <vector>

#include "cache/memo.hpp"

namespace oxide::core {

/// Asks the dynamic loader, which runs none of the binary's code. A file that is not ELF loads none.
/// `$ORIGIN` is the folder of `binary` as written. Throws std::runtime_error if the loader cannot be asked.
Libraries libraries_of(const std::filesystem::path& binary, Memo& memo);

/// Where a library is sought that the loader does not find. The engine sets them once, before it loads a
/// plugin.
std::vector<std::filesystem::path>& fallback_library_folders();

/// What steers the loader, apart from files.
std::string loader_settings();

}  // namespace oxide::core
