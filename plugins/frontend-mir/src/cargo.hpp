// Runs a cargo build and reads what it made.
#pragma once

#include <oxide/support/json.hpp>

#include "rust.hpp"

namespace oxide::frontend {

/// A library or procedural macro.
struct BuiltCrate {
  std::string name;
  std::filesystem::path manifest;
  /// Neither from a registry nor from git.
  bool from_path = false;
  bool debug_assertions = false;
  bool overflow_checks = false;
  std::vector<std::filesystem::path> files;
};

struct CargoBuild {
  /// The subcommand, then its arguments.
  Arguments arguments;
  Arguments rustc_flags;
  std::filesystem::path package_folder;
  std::filesystem::path target_folder;
  Target target = Target::device;
};

/// The crates that the build is for, without their dependencies. Compiles nothing.
std::vector<std::string> selected_crates(const Rust& rust, const CargoBuild& build,
                                         const std::string& failure);

/// Every crate of the build, fresh or not, each after its dependencies. Throws `failure` if cargo fails.
/// `messages` gets all that cargo reported.
std::vector<BuiltCrate> run_cargo(const Rust& rust, const CargoBuild& build, const std::string& failure,
                                  json::array* messages = nullptr);

/// Where cargo looks for config files when it runs in `package`.
std::vector<std::filesystem::path> config_files(const std::filesystem::path& package);

}  // namespace oxide::frontend
