// Reads a config's bytes from a file, a pipe or a device.
#pragma once

#include <filesystem>
#include <string>

namespace oxide::core {

/// Throws a UsageError that calls it `name`. It reads little more than max_config_bytes.
std::string read_config_bytes(const std::filesystem::path& file, const std::string& name);

}  // namespace oxide::core
