#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "data/types.hpp"

namespace oxide::launch {

/// A float passes within `rtol` and `atol`, or within `ulp`. With neither `rtol` nor `ulp`, each width has
/// its default `rtol`.
struct Tolerance {
  std::optional<double> rtol;
  double atol = 0;
  std::optional<std::uint64_t> ulp;
};

/// Whether the other side's NaN asks for a NaN. Two contestants' NaNs do not vouch for each other.
enum class Nan : std::uint8_t { matches_nan, never_matches };

struct Difference {
  std::uint64_t mismatches = 0;  ///< Elements.
  // Over all finite numbers, whether or not they pass:
  double max_error = 0;
  double max_relative_error = 0;  ///< Where the wanted one is not 0.
  std::uint64_t max_ulp_error = 0;
  bool misses_non_finite = false;  ///< Whether a mismatch has a NaN or an infinity on either side.
  bool wants_nan = false;
  // The first mismatch:
  std::uint64_t index = 0;
  std::string part;  ///< Within the element, such as `.pos[2]`.
  std::string got;
  std::string wanted;
};

/// The two buffers have the same size. Padding is ignored.
Difference difference(const Type& element, std::string_view got, std::string_view wanted,
                      const Tolerance& tolerance, Nan nan);

}  // namespace oxide::launch
