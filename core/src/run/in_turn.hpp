// Runs many short pieces of plugins' code outside the engine, without a process for each.
#pragma once

#include <vector>

#include "run/task.hpp"

namespace oxide::core {

/// Runs the bodies in order in one worker, and goes on in a new one after a fault. They must be safe to
/// repeat. Returns one outcome for each, having shown only what they printed. Throws Interrupted.
std::vector<Outcome> run_in_turn(const std::vector<Body>& bodies);

}  // namespace oxide::core
