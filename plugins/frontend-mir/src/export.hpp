// Runs the exporter on a crate that stock rustc has compiled to metadata.
#pragma once

#include <set>

#include "rust.hpp"

namespace oxide::frontend {

struct CompiledCrate {
  std::string name;
  /// What the names of its source files are relative to.
  std::filesystem::path folder;
  std::filesystem::path metadata;
  /// The metadata of the crates that are the user's own code, this one included.
  std::vector<std::filesystem::path> user_crates;
  std::set<std::filesystem::path> dependency_folders;
  bool debug_assertions = false;
  bool overflow_checks = false;
  /// rustc's arguments for a crate root that uses this crate, if the exporter is to compile one.
  Arguments root;
};

/// The files that the exporter writes in the stage's folder.
struct Exported {
  Exported(const Context& context, const std::string& name);
  /// The exporter's options that name them.
  Arguments options(const Arch& arch, const std::filesystem::path& source_folder) const;

  std::filesystem::path mir;
  std::filesystem::path sources;
  /// Only for a program.
  std::filesystem::path crates;
};

Exported export_mir(const Rust& rust, const Settings& settings, const std::filesystem::path& sysroot,
                    const CompiledCrate& crate);

}  // namespace oxide::frontend
