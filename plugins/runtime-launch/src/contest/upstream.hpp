// What the engine's history tells of the other stages.
#pragma once

#include <oxide/plugin.hpp>
#include <vector>

namespace oxide::launch {

/// The stage's inputs, with each cubin replaced by the PTX that it was assembled from, if that is known. It
/// says which were replaced.
std::vector<Artifact> inputs_as_ptx(const Context& context);

/// Whether some stage's `from` names an output `buffers`.
bool buffers_are_taken(const Context& context);

}  // namespace oxide::launch
