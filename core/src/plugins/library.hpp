#pragma once

#include <oxide/plugin.h>

#include <filesystem>
#include <stdexcept>

namespace oxide::core {

/// A library that the plugin links is nowhere to be found.
class MissingLibrary : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Loads it for the life of the process, and returns what its entry point does. Throws std::runtime_error.
const oxide_plugin* open_plugin(const std::filesystem::path& file);

}  // namespace oxide::core
