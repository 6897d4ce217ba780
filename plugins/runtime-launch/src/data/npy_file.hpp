// NumPy's .npy container, apart from what its elements mean in Rust.
#pragma once

#include <string>
#include <vector>

#include "data/types.hpp"

namespace oxide::launch {

struct Dtype {
  char kind = 'V';  ///< NumPy's letter: b, i, u, f, V, ..
  std::uint64_t size = 0;
  bool big_endian = false;
  std::vector<Dtype> members;  ///< Of a structured dtype, without padding.
  // As a member:
  std::string name;
  std::uint64_t offset = 0;
  Shape shape;

  /// As NumPy spells it: `float32`, or `[('x', 'float32'), ..]`.
  std::string spelling() const;
};

struct NpyArray {
  Dtype dtype;
  Shape shape;
  Bytes data;  ///< In C order, and the file's byte order.
};

/// Throws oxide::Error with what is wrong, worded to follow the file's name.
NpyArray parse_npy(Bytes file);

/// Members must be in the order of their offsets.
Bytes print_npy(const Dtype& dtype, const Shape& shape, std::string_view data);

/// As a Python tuple.
std::string print_shape(const Shape& shape);

}  // namespace oxide::launch
