// What the variants in one module must have in common. PTX no longer says which variables are written, or
// what a call through a pointer passes, so this reads the LLVM modules.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace oxide::ptx_pick {

struct Side {
  std::string name;  ///< For messages.
  std::string backend;
  std::filesystem::path llvm_ir;
  std::vector<std::string> kernels;
};

struct Sharing {
  /// The variables that must exist once. The first side defines them, and its exported functions.
  std::set<std::string> variables;
  /// For each side, the module for its backend, or "" if that is its own. A backend may split, shrink or
  /// fold a private variable, so one that sides share is made public first.
  std::vector<std::string> modules;
};

/// Throws oxide::Error if the sides cannot be shown to work together.
Sharing plan_sharing(const std::vector<Side>& sides);

}  // namespace oxide::ptx_pick
