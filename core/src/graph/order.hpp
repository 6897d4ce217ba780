#pragma once

#include <vector>

#include "graph/sweep.hpp"

namespace oxide::core {

/// Indices into Sweep::stages: sources first, and otherwise the config's order. A cycle is a UsageError that
/// gives its whole path.
std::vector<std::size_t> order_stages(const Sweep& sweep);

}  // namespace oxide::core
