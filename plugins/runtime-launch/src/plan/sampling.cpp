#include "plan/sampling.hpp"

#include <cmath>

#include "plan/geometry.hpp"

namespace oxide::launch {

Sampling read_sampling(Value options) {
  constexpr unsigned most_runs = 1'000'000;
  Sampling sampling{.precision = options["precision"].number(),
                    .max_seconds = options["max_seconds"].number(),
                    .cold = options["l2"].text() == "cold"};
  if (options["samples"].present()) sampling.samples = integer_between(options["samples"], 0, most_runs);
  sampling.warmup = integer_between(options["warmup"], 0, most_runs);
  if (!(sampling.precision > 0 && sampling.precision < 1)) {
    throw ConfigError(options["precision"], "`precision` must be a fraction above 0 and below 1",
                      "for ±0.1%, write 0.001");
  }
  if (!std::isfinite(sampling.max_seconds) || sampling.max_seconds <= 0)
    throw ConfigError(options["max_seconds"], "`max_seconds` must be a number of seconds above 0");
  if (const Value seed = options["order_seed"]; seed.present()) {
    if (seed.integer() < 0) throw ConfigError(seed, "`order_seed` must not be negative");
    sampling.seed = seed.integer();
  }
  return sampling;
}

}  // namespace oxide::launch
