#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace oxide::ptx_assemble {

/// Sizes are in bytes: per block for shared memory, else per thread.
struct Kernel {
  std::string name;
  std::uint64_t registers = 0;
  std::uint64_t spill_stores = 0;
  std::uint64_t spill_loads = 0;
  std::uint64_t stack = 0;
  std::uint64_t shared = 0;
};

struct Resources {
  std::vector<Kernel> kernels;  ///< Sorted by name.
  std::string warnings;         ///< The lines of the log that are not statistics.
};

/// Reads what `ptxas -v` prints about `ptx`. Throws if a kernel's registers are not there.
Resources parse_log(const std::string& log, const std::string& ptx);

std::string to_json(const Resources& resources, const std::string& arch);
std::string to_table(const Resources& resources);

}  // namespace oxide::ptx_assemble
