#pragma once

#include "plan/plan.hpp"

namespace oxide::launch {

/// A pointer, in one launch's arguments, to one of `buffers`.
struct Borrow {
  std::string path;
  manifest::Type type;
  Value buffer;       ///< Its name.
  bool is_parameter;  ///< Rather than a part of one.
};

/// Throws ConfigError if a mutable slice shares its buffer with another slice. Returns a warning for each
/// other way to write to what the compiler may take to be read-only.
std::vector<std::string> check_aliasing(const std::string& kernel, const std::vector<Borrow>& borrows);

}  // namespace oxide::launch
