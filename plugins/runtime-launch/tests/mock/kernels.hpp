#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace oxide::mock {

struct Call {
  std::vector<std::string> parameters;  ///< The bytes of each.
  std::size_t threads = 0;
  std::size_t stack_bytes = 0;
};

struct Kernel {
  std::vector<std::size_t> parameter_sizes;
  /// Does the work of every thread, and returns a CUresult.
  int (*run)(const Call&) = nullptr;
};

const Kernel& find_kernel(const std::string& name);

}  // namespace oxide::mock
