// Runs the exporter on a crate that stock rustc has compiled to metadata.
#pragma once

#include <set>

#include "rust.hpp"

namespace oxide::frontend {

struct CompiledCrate {
  std::string name;
  std::filesystem::path metadata;
  /// The metadata of the crates that are the user's own code, this one included.
  std::vector<std::filesystem::path> user_crates;
  std::set<std::filesystem::path> dependency_folders;
  bool debug_assertions = false;
  bool overflow_checks = false;
  /// rustc's arguments for a crate root that uses this crate, if the exporter is to compile one.
  Arguments root;
};

/// Writes `<name>.mir.json` in the stage's folder, and returns its path.
std::filesystem::path export_mir(const Rust& rust, const Settings& settings,
                                 const std::filesystem::path& sysroot, const CompiledCrate& crate);

}  // namespace oxide::frontend
