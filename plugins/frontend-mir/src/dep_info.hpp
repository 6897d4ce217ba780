// What a cargo build read.
#pragma once

#include <filesystem>
#include <map>
#include <oxide/support/json.hpp>
#include <set>
#include <string>

namespace oxide::frontend {

struct BuildInputs {
  using Paths = std::set<std::filesystem::path>;

  /// Local files, or folders that a build script names. Cargo.lock stands for the packages that were fetched.
  Paths files;
  /// Cargo looked for these.
  Paths absent_files;
  /// Any new file in these is an input too.
  Paths listed_folders;
  std::set<std::string> variables;
  /// Those that only the code of fetched packages reads.
  std::set<std::string> fetched_variables;
  /// False if rustc left no list for some crate.
  bool complete = true;
  /// The share of `files` of each local build script, by its OUT_DIR.
  std::map<std::filesystem::path, Paths> scripts;
};

/// From the `messages` that cargo printed.
BuildInputs build_inputs(const json::array& messages, const std::filesystem::path& workspace,
                         const std::filesystem::path& target_folder);

/// For another build system, in rustc's form: a Make rule `FILE:` for each file, and `# env-dep:NAME` for
/// each variable.
std::string dep_info(const BuildInputs& inputs);

bool is_under(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace oxide::frontend
