// The file in a launch's folder that lets a later run keep the folder.
#pragma once

#include <filesystem>

#include "cache/facts.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

inline constexpr const char* launch_record_name = ".oxide-resume";

struct LaunchRecord {
  Facts call;       ///< What was known before it ran.
  Facts found;      ///< Its dependencies, and the files that it saved elsewhere.
  Facts files;      ///< From each path in the folder to its digest.
  Outcome outcome;  ///< Its outputs' paths are relative to the folder.
};

void write_launch_record(const std::filesystem::path& path, const LaunchRecord& record);

/// Throws a std::exception if it is damaged, or of another version.
LaunchRecord read_launch_record(const std::filesystem::path& path);

}  // namespace oxide::core
