// Buffers of Rust values, to and from the content of .npy files.
#pragma once

#include "data/types.hpp"

namespace oxide::launch {

struct Elements {
  Shape shape;  ///< Without the dimensions that lie inside one element.
  Bytes bytes;  ///< In rustc's layout.
};

/// Throws oxide::Error, worded to follow the file's name, if it is damaged or holds another type.
Elements from_npy(const Type& element, Bytes file);

Bytes to_npy(const Type& element, Shape shape, std::string_view bytes);

}  // namespace oxide::launch
