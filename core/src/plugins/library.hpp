#pragma once

#include <oxide/plugin.h>

#include <filesystem>

namespace oxide::core {

using PluginEntry = const oxide_plugin* (*)();

/// Loads it for the life of the process. Throws oxide::Error, with a fix only if a library that it links is
/// nowhere to be found.
PluginEntry open_plugin(const std::filesystem::path& file);

}  // namespace oxide::core
