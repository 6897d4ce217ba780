#pragma once

#include "contest/entry.hpp"

namespace oxide::launch {

/// Gives each contestant that ran its verdict: by the expected values first, then against the others.
void judge(const Plan& plan, std::vector<Entry>& entries);

}  // namespace oxide::launch
