// Which axes each stage takes as contestants.
#pragma once

#include <vector>

#include "graph/sweep.hpp"

namespace oxide::core {

/// For each stage, those that its own or a later stage's OXIDE_TYPE_AXES option names. In `order`, each
/// stage comes after its sources.
std::vector<AxisSet> find_contestant_axes(const Sweep& sweep, const std::vector<std::size_t>& order);

}  // namespace oxide::core
