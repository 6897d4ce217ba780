// Questions about a manifest's types.
#pragma once

#include <cstdint>
#include <oxide/manifest.hpp>
#include <string>
#include <vector>

namespace oxide::launch {

using Bytes = std::string;
using Shape = std::vector<std::uint64_t>;
using manifest::Field;
using manifest::Kind;
using manifest::Type;

/// A part of a value that is neither an array nor a struct.
struct Leaf {
  std::uint64_t offset = 0;
  const Type* type = nullptr;
};

/// In the order declared, without zero-sized ones. They point into `type`.
std::vector<Leaf> leaves(const Type& type);

/// The only field of a struct that is not zero-sized, or null.
const Field* sole_field(const Type& type);

/// The variant that the enum at `at` holds, or null if its tag is invalid.
const manifest::Variant* active_variant(const Type& type, const char* at);

/// Whether it is a bool, a char, an integer, or a float of up to 64 bits.
bool is_scalar(const Type& type);

/// Whether the two hold the same values in the same bytes, whatever the types are named.
bool same_layout(const Type& a, const Type& b);

/// Throws oxide::Error if the product overflows.
std::uint64_t element_count(const Shape& shape);

}  // namespace oxide::launch
