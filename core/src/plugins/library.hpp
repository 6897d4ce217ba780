#pragma once

#include <oxide/plugin.h>

#include <filesystem>

namespace oxide::core {

/// Loads it for the life of the process, and returns what its entry point does. Throws std::runtime_error.
const oxide_plugin* open_plugin(const std::filesystem::path& file);

}  // namespace oxide::core
