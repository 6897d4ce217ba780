// What each stage of a config is in each variant.
#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "config/variants.hpp"
#include "plugins/stage_type.hpp"

namespace oxide::core {

/// One item of `from`.
struct Link {
  std::string label;
  std::size_t stage = 0;  ///< An index into Sweep::stages.
  std::string output;     ///< Empty for its first.
  Location at;
  AxisSet axes = 0;  ///< Those that chose it.
};

/// A stage's `use`, `with` and `from`, resolved. Variants that agree on what it read share it.
struct Recipe {
  const StageType* type = nullptr;
  OptionValue options;
  std::filesystem::path folder;
  Origin origin;
  std::size_t identity = 0;  ///< Recipes of a stage have the same one if all the above are equal.
  AxisSet axes = 0;          ///< Those that the above were read from.
  std::vector<Link> links;
};

struct SweptStage {
  /// In a pack, a stage that is not needed in some variant has this there.
  static constexpr std::size_t absent = std::numeric_limits<std::size_t>::max();

  std::string name;
  Location at;
  std::vector<Recipe> recipes;
  std::vector<std::size_t> recipe_of;    ///< For each variant, an index into `recipes`.
  std::vector<std::size_t> instance_of;  ///< For each variant, an index into Graph::stages.
};

struct Sweep {
  Names axes;
  std::vector<Variant> variants;
  std::vector<SweptStage> stages;  ///< In the config's order.

  Names names_in(AxisSet set) const;
  /// The error, saying the variant's values of those axes.
  UsageError in_variant(const UsageError& error, std::size_t variant, AxisSet set) const;
};

}  // namespace oxide::core
