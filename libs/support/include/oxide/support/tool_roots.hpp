// Which folder holds each outside tool. docs/install.md gives the rules, and cmake/Toolchain.cmake writes the
// file.
#pragma once

#include <filesystem>
#include <vector>

namespace oxide {

/// The help for any tool or library that is missing, and for any file of our own.
inline constexpr const char* fetch_tools_fix = "run `oxide-pipeline doctor --install`";
inline constexpr const char* reinstall_fix =
    "install oxide-pipeline again, or in a checkout run `./dev build`";

struct ToolRoot {
  const char* key;
  const char* variable;
  std::filesystem::path folder;  ///< Absolute or empty. It may not exist.
  bool is_relative = false;      ///< The variable names it from the current folder.
  bool is_in_home = false;       ///< It follows from HOME.
  /// The choice holds while these stay absent.
  std::vector<std::filesystem::path> passed_over;
};

/// Each root is the first of: its variable; what `doctor --install` recorded in the cache, if that folder
/// exists; and what toolchain.json under the engine's home says.
struct ToolRoots {
  /// Throws oxide::Error if one of `files` is damaged.
  ToolRoots(const std::filesystem::path& home, const std::filesystem::path& cache);

  std::vector<const ToolRoot*> all() const { return {&rust, &rustc_dev, &cuda, &llvm}; }

  /// Where to look for a shared library that the dynamic loader does not find.
  std::vector<std::filesystem::path> library_folders() const;
  /// Those of them that hold the Rust compiler.
  std::vector<std::filesystem::path> rust_library_folders() const;

  ToolRoot rust{"rust", "OXIDE_RUST_ROOT"};
  ToolRoot rustc_dev{"rustc-dev", "OXIDE_RUSTC_DEV_DIR"};
  ToolRoot cuda{"cuda", "OXIDE_CUDA_ROOT"};
  ToolRoot llvm{"llvm", "OXIDE_LLVM_ROOT"};
  /// What was read, or would have been.
  std::vector<std::filesystem::path> files;
};

}  // namespace oxide
