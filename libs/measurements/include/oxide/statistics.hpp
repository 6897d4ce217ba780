// Ratios of times, and what may be concluded from them. docs/timing.md has the method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace oxide::measurements {

/// A smaller difference is not called one.
constexpr double speed_threshold = 0.005;
/// Fewer samples give a ratio, but no interval.
constexpr std::size_t fewest_for_interval = 6;

/// A time over that of a baseline: above 1 is slower.
struct Ratio {
  double value = 1;
  /// Its 95% confidence interval. Both equal `value` if there is none.
  double low = 1;
  double high = 1;
  bool has_interval = false;
};

/// Microseconds, in the order measured. Never empty.
using Samples = std::span<const double>;

/// For contestants of one launch stage, whose samples of one index come from one round. Throws
/// std::invalid_argument if their numbers differ.
Ratio paired_ratio(Samples times, Samples baseline);

/// For samples from different runs. The interval cannot cover what stays fixed within a run, such as the GPU.
Ratio unpaired_ratio(Samples times, Samples baseline);

enum class Speed : std::uint8_t { faster, slower, same, unclear };

std::string_view name_of(Speed speed);

/// Faster or slower only if the whole interval lies beyond 1 ± `threshold`, and the same if it lies within.
Speed speed_of(const Ratio& ratio, double threshold = speed_threshold);

/// Whether sampling may end, given each contestant's samples so far: noise moves no ratio between them, or
/// the time of a lone one, by more than the fraction `precision`. It is false between the counts of rounds at
/// which it looks, and never depends on which is ahead.
bool is_precise(const std::vector<std::vector<double>>& contestants, double precision);

}  // namespace oxide::measurements
