#pragma once

#include "program/layout.hpp"

namespace oxide::mir {

/// Throws Malformed for what rustc never lays out. The import relies on it: every walk over a value's parts
/// ends, and each size, count and width fits the others.
void check_layouts(const std::vector<Layout>& all);

}  // namespace oxide::mir
