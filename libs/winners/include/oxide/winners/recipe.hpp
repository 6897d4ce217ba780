// How a variant is compiled, in a form that holds on another machine and for another source.
#pragma once

#include <oxide/history.hpp>
#include <oxide/support/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::winners {

struct Recipe {
  std::string backend;  ///< The stage that makes the PTX.
  /// For each stage that has some, by the name in `use`: the options that are not at their defaults.
  json::object options;

  bool operator==(const Recipe&) const = default;
};

enum class Role : std::uint8_t {
  tuning,   ///< Changes only how the code does its work.
  meaning,  ///< Changes what it computes or checks, or how it must be loaded.
  build,    ///< Says what to compile, and for which GPU. No recipe has it.
  output,   ///< Names a file to write. No recipe has it.
};

/// An option that is not known here is for tuning.
Role role_of(std::string_view option);
std::vector<std::string> meaning_options();

/// Of stages that each feed the next. The last is the backend.
Recipe recipe_of(std::span<const history::Stage* const> chain);
std::string arch_of(std::span<const history::Stage* const> chain);

/// The options of the role `meaning` in which they differ, by name.
std::vector<std::string> meaning_differences(const Recipe& a, const Recipe& b);

/// Whether such a stage brings in code that no recipe describes.
bool is_foreign(std::string_view use);

/// "ptx-nvvm, ftz=true".
std::string describe(const Recipe& recipe);

}  // namespace oxide::winners
