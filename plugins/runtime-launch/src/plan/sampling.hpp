// The options that say how contestants are timed.
#pragma once

#include <cstdint>
#include <optional>
#include <oxide/plugin.hpp>

namespace oxide::launch {

struct Sampling {
  std::optional<unsigned> samples;  ///< If set, `precision` and `max_seconds` do not apply.
  unsigned warmup = 0;
  double precision = 0;
  double max_seconds = 0;
  bool cold = true;
  std::optional<std::uint64_t> seed;
};

/// Throws ConfigError.
Sampling read_sampling(Value options);

}  // namespace oxide::launch
