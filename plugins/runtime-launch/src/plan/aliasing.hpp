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

/// Throws ConfigError if two of them share a buffer, and the compiler may assume that they do not.
void check_aliasing(const std::vector<Borrow>& borrows);

}  // namespace oxide::launch
