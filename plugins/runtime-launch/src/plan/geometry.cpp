#include "plan/geometry.hpp"

#include <algorithm>
#include <climits>
#include <oxide/support/text.hpp>

namespace oxide::launch {
namespace {

using Extents = std::array<std::uint64_t, 3>;

// The same on every supported architecture.
constexpr Extents largest_grid{INT_MAX, 65535, 65535};
constexpr Extents largest_block{1024, 1024, 64};
constexpr unsigned most_block_threads = 1024;

Extents read_extents(Value value) {
  const std::vector<Value> items = value.is_list() ? value.items() : std::vector{value};
  if (items.empty() || items.size() > 3) {
    throw ConfigError(value, concat("`", value.key(), "` must have 1 to 3 dimensions"));
  }
  Extents extents{1, 1, 1};
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].integer() < 1) throw ConfigError(items[i], concat("`", value.key(), "` must be at least 1"));
    extents.at(i) = items[i].integer();
  }
  return extents;
}

Extents default_block(const Extents& threads) {
  Extents block{256, 1, 1};
  if (threads[1] > 1) block = {16, 16, 1};
  if (threads[2] > 1) block = {8, 8, 4};
  for (std::size_t i = 0; i < 3; ++i) block.at(i) = std::min(block.at(i), threads.at(i));
  return block;
}

Dim3 within(const Extents& extents, const Extents& limits, const char* what, Value at) {
  Dim3 dim{};
  for (std::size_t i = 0; i < 3; ++i) {
    if (extents.at(i) > limits.at(i)) {
      throw ConfigError(at, concat("the ", what, " is ", extents.at(i), " along ", "xyz"[i],
                                   ", and CUDA allows at most ", limits.at(i)));
    }
    dim.at(i) = extents.at(i);
  }
  return dim;
}

}  // namespace

Geometry read_geometry(Value launch) {
  const Value threads = launch["threads"];
  const Value grid = launch["grid"];
  const Value block = launch["block"];
  if (threads.present() && grid.present())
    throw ConfigError(grid, "`grid` cannot go with `threads`", "keep one");
  if (!threads.present() && !(grid.present() && block.present())) {
    throw ConfigError(launch["kernel"], "the size of this launch is not given",
                      "add `threads`, or `grid` and `block`");
  }
  const Value size = threads.present() ? threads : grid;
  Extents blocks = read_extents(size);
  Geometry geometry;
  geometry.block =
      within(block.present() ? read_extents(block) : default_block(blocks), largest_block, "block", block);
  if (const unsigned count = geometry.block[0] * geometry.block[1] * geometry.block[2];
      count > most_block_threads) {
    throw ConfigError(
        block, concat("the block has ", count, " threads, and CUDA allows at most ", most_block_threads));
  }
  if (threads.present()) {
    for (std::size_t i = 0; i < 3; ++i) blocks.at(i) = (blocks.at(i) - 1) / geometry.block.at(i) + 1;
  }
  geometry.grid = within(blocks, largest_grid, "grid", size);
  if (launch["shared_bytes"].present())
    geometry.shared_bytes = integer_between(launch["shared_bytes"], 0, INT_MAX);
  return geometry;
}

unsigned integer_between(Value value, unsigned least, unsigned most) {
  if (value.integer() < least || value.integer() > most) {
    throw ConfigError(value, concat("`", value.key(), "` must be from ", least, " to ", most));
  }
  return value.integer();
}

}  // namespace oxide::launch
