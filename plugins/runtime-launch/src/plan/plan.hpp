// What to launch, with every argument checked and encoded. Making one needs no device.
#pragma once

#include <oxide/plugin.hpp>
#include <set>
#include <string>
#include <vector>

#include "plan/buffer.hpp"
#include "plan/geometry.hpp"
#include "plan/sampling.hpp"
#include "plan/tensor_map.hpp"

namespace oxide::launch {

/// Where the device address of a buffer or a tensor map belongs in an argument.
struct Relocation {
  std::uint64_t offset = 0;
  std::size_t index = 0;
  bool is_tensor_map = false;
};

struct Argument {
  std::string name;
  Bytes bytes;  ///< The whole Rust value.
  std::vector<Relocation> relocations;
  std::vector<manifest::Slot> slots;
};

struct Launch {
  std::string kernel;
  std::string signature;
  Geometry geometry;
  std::vector<Argument> arguments;
};

struct Plan {
  std::vector<Buffer> buffers;
  std::vector<TensorMap> tensor_maps;
  std::vector<std::vector<Launch>> launches;  ///< For each contestant; empty if it was not compiled.
  std::optional<std::size_t> reference;
  unsigned stack_bytes = 0;       ///< 0 leaves the driver's limit.
  std::uint64_t heap_bytes = 0;   ///< The same.
  std::uint64_t print_bytes = 0;  ///< The same.
  bool isolate = true;
  Sampling sampling;
  std::set<std::string> warnings;
};

/// The entries of `launches`, or else the stage's own options.
std::vector<Value> launch_specs(Value options);

/// The rules that need no signature. Throws ConfigError.
void check_options(Value options, const std::filesystem::path& config_dir);

/// Throws ConfigError.
Plan make_plan(const Context& context, Generate generate);

}  // namespace oxide::launch
