#pragma once

#include <optional>
#include <string>

#include "data/types.hpp"

namespace oxide::launch {

/// For floats. Without `rtol`, each width has its default.
struct Tolerance {
  std::optional<double> rtol;
  double atol = 0;
};

/// Whether the other side's NaN asks for a NaN. Two contestants' NaNs do not vouch for each other.
enum class Nan : std::uint8_t { matches_nan, never_matches };

struct Difference {
  std::uint64_t mismatches = 0;  ///< Elements.
  double max_error = 0;          ///< Absolute, over all finite numbers, whether or not they pass.
  // The first mismatch:
  std::uint64_t index = 0;
  std::string part;  ///< Within the element, such as `.pos[2]`.
  std::string got;
  std::string wanted;
};

/// The two buffers have the same size. Padding is ignored.
Difference difference(const Type& element, const Bytes& got, const Bytes& wanted, const Tolerance& tolerance,
                      Nan nan);

}  // namespace oxide::launch
