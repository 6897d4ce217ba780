// The combinations of a matrix's entries.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "config/config.hpp"

namespace oxide::core {

/// Counted before `exclude`.
inline constexpr std::size_t max_variants = 10'000;

struct Variant {
  std::vector<std::size_t> entries;  ///< An index for each axis.
  Names values;                      ///< The names of those entries.
  std::size_t number = 0;            ///< Its place in the whole matrix, or among a pack's variants.
};

/// The last axis changes fastest. A config without a matrix has one variant. `used` gains the
/// settings that `exclude` refers to.
std::vector<Variant> list_variants(const Config& config, std::set<std::string>& used);

UsageError too_many_variants(const Axis& axis);

}  // namespace oxide::core
