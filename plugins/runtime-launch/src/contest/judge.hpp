#pragma once

#include "contest/entry.hpp"

namespace oxide::launch {

/// Gives each contestant that ran its verdict: by the expected values first, then against the reference or
/// else the others. Returns the reference, if there is one that passed.
const Entry* judge(const Plan& plan, std::vector<Entry>& entries);

}  // namespace oxide::launch
