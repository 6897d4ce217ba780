#pragma once

#include <optional>

#include "contest/entry.hpp"
#include "device/session.hpp"

namespace oxide::launch {

/// Times the contestants that passed, together in one process, and tells how unless there is none. One that
/// fails now is rejected, and the rest are timed again without it. Throws oxide::Error.
std::optional<measurements::Method> time_entries(Session& session, std::vector<Entry>& entries);

}  // namespace oxide::launch
