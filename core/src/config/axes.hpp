// The entries of a matrix's axes, and their names.
#pragma once

#include <string>
#include <vector>

#include "config/config.hpp"

namespace oxide::core {

inline constexpr std::size_t max_axes = 64;

/// The key with which a map entry names itself.
inline constexpr const char* entry_name_key = "name";

/// Fills in each axis's entries. An override is `KEY=V` or `AXIS.KEY=V`, for the keys of map entries.
void read_axes(Config& config, const std::vector<Override>& overrides);

UsageError too_many_axes(const Config& config);

/// A value as variants show it: `sm_90`, `16x16`, `default`.
std::string spell(const Node& value);

/// Whether both name one value, as `1e3` and `1000` do.
bool same_name(const std::string& a, const std::string& b);

/// The names that `values` gives for the axis, which is one value or a list of them.
std::vector<Node> listed_values(const Axis& axis, const Node& values);

}  // namespace oxide::core
