#pragma once

#include <array>
#include <oxide/plugin.hpp>

namespace oxide::launch {

using Dim3 = std::array<unsigned, 3>;

struct Geometry {
  Dim3 grid{1, 1, 1};
  Dim3 block{1, 1, 1};
  unsigned shared_bytes = 0;
};

/// Reads `threads`, `grid`, `block` and `shared_bytes`. Throws ConfigError for what no GPU can launch.
Geometry read_geometry(Value launch);

/// Throws ConfigError unless `least <= value <= most`.
unsigned integer_between(Value value, unsigned least, unsigned most);

}  // namespace oxide::launch
