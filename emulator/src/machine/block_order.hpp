// The order in which diverged lanes run, chosen so that they meet again.
#pragma once

#include <cstdint>
#include <vector>

namespace oxide::emulator {

/// The successors of each basic block. Block 0 is the entry.
using FlowGraph = std::vector<std::vector<std::uint32_t>>;

/// Gives each block a rank of its own. A join comes after what leads to it, and a loop's exits after the
/// whole loop. A loop's header comes after its body, so that lanes start each iteration together.
std::vector<std::uint32_t> rank_blocks(const FlowGraph& graph);

}  // namespace oxide::emulator
