// What the engine's history tells of the other stages.
#pragma once

#include <oxide/plugin.hpp>
#include <vector>

#include "contest/entry.hpp"
#include "device/session.hpp"

namespace oxide::launch {

/// Replaces cubins by the PTX that they were assembled from, if that is known: all on the emulator, and with
/// `ptx_fallback` those that the driver refuses. It says which were replaced.
void substitute_ptx(const Context& context, Session& session, std::vector<Entry>& entries);

/// Whether some stage's `from` names an output `buffers`.
bool buffers_are_taken(const Context& context);

}  // namespace oxide::launch
