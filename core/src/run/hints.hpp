// What the engine adds to a failed stage's own messages.
#pragma once

#include <vector>

#include "run/outcome.hpp"

namespace oxide::core {

/// Whose plugin it was, unless it is shipped. After a fault in a cacheable stage, the command that runs it
/// alone.
std::vector<Message> hints_after_failure(const Call& call, Ending ending);

}  // namespace oxide::core
