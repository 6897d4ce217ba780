// What only a pack's config has: `pack`, and each stage's `cases`. cli/packed_config.cpp writes them.
#pragma once

#include "config/config.hpp"

namespace oxide::core {

inline constexpr const char* pack_format = "oxide-pack";
inline constexpr int pack_version = 1;

/// Fills in the config's `pack` and axes.
void read_pack(const Node& pack, Config& config);

/// The stage is one case, or has a list of `cases`.
StageConfig read_packed_stage(const Node& stage, const Config& config);

}  // namespace oxide::core
