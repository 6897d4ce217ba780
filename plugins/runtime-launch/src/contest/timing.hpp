#pragma once

#include "contest/entry.hpp"
#include "device/driver.hpp"

namespace oxide::launch {

/// Times the contestants that passed, together in one process. One that fails now is rejected, and the rest
/// are timed again without it.
void time_entries(const Library& library, const Plan& plan, std::vector<Entry>& entries);

}  // namespace oxide::launch
