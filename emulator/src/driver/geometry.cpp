#include "driver/geometry.hpp"

#include <algorithm>

#include "driver/limits.hpp"

namespace oxide::emulator::driver {
namespace {

using std::to_string;

std::string text_of(const Extent& extent) {
  return to_string(extent[0]) + "x" + to_string(extent[1]) + "x" + to_string(extent[2]);
}

void validate_extent(const Function& function, const char* what, const Extent& extent, const Extent& most) {
  for (Size axis = 0; axis < extent.size(); ++axis) {
    if (extent[axis] >= 1 && extent[axis] <= most[axis]) continue;
    refuse(function, Result::invalid_value,
           std::string("its ") + what + " is " + text_of(extent) + ", but must be from 1x1x1 to " +
               text_of(most));
  }
}

void validate_block(const Launch& launch, const Function& function) {
  const Kernel& kernel = *function.kernel;
  validate_extent(function, "block", launch.block, limits::block);
  if (kernel.required_threads && launch.block != *kernel.required_threads) {
    refuse(function, Result::invalid_value,
           "its block is " + text_of(launch.block) + ", but must be " + text_of(*kernel.required_threads));
  }
  if (volume(launch.block) > max_block_threads(kernel)) {
    refuse(function, Result::invalid_value,
           "its block has " + to_string(volume(launch.block)) + " threads, but the most is " +
               to_string(max_block_threads(kernel)));
  }
  if (launch.dynamic_shared_bytes > function.max_dynamic_shared_bytes) {
    refuse(function, Result::invalid_value,
           "it asks for " + to_string(launch.dynamic_shared_bytes) +
               " bytes of dynamic shared memory, but CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES is " +
               to_string(function.max_dynamic_shared_bytes));
  }
}

void validate_cluster(const Launch& launch, const Function& function) {
  if (!launch.cluster) {
    if (function.needs_cluster) refuse(function, Result::invalid_cluster_size, "it needs a cluster size");
    return;
  }
  const Extent& cluster = *launch.cluster;
  for (Size axis = 0; axis < cluster.size(); ++axis) {
    if (cluster[axis] != 0 && launch.grid[axis] % cluster[axis] == 0) continue;
    refuse(function, Result::invalid_cluster_size,
           "its cluster, " + text_of(cluster) + ", does not divide its grid, " + text_of(launch.grid));
  }
  if (volume(cluster) > max_cluster_blocks(function)) {
    refuse(function, Result::invalid_cluster_size,
           "its cluster has " + to_string(volume(cluster)) + " blocks, but the most is " +
               to_string(max_cluster_blocks(function)));
  }
}

void validate_cooperation(const Launch& launch, const Function& function) {
  const unsigned most = limits::multiprocessors * blocks_per_multiprocessor(function, volume(launch.block),
                                                                            launch.dynamic_shared_bytes);
  if (volume(launch.grid) <= most) return;
  refuse(function, Result::cooperative_launch_too_large,
         "its grid has " + to_string(volume(launch.grid)) + " blocks, but only " + to_string(most) +
             " can run together");
}

}  // namespace

void refuse(const Function& function, Result result, const std::string& reason) {
  throw Failure{result, "kernel `" + function.kernel->name + "` cannot be launched: " + reason};
}

std::uint64_t volume(const Extent& extent) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(std::uint64_t{extent[0]} * extent[1], extent[2], &product) ? UINT64_MAX
                                                                                           : product;
}

unsigned max_block_threads(const Kernel& kernel) {
  std::uint64_t most = limits::block_threads;
  if (kernel.max_threads) most = std::min(most, volume(*kernel.max_threads));
  if (kernel.required_threads) most = std::min(most, volume(*kernel.required_threads));
  return most;
}

unsigned max_cluster_blocks(const Function& function) {
  const std::uint64_t most =
      function.large_clusters ? limits::cluster_blocks : limits::portable_cluster_blocks;
  return std::min(most, function.max_cluster_blocks.value_or(most));
}

unsigned blocks_per_multiprocessor(const Function& function, std::uint64_t threads,
                                   Size dynamic_shared_bytes) {
  if (threads == 0 || threads > max_block_threads(*function.kernel)) return 0;
  if (dynamic_shared_bytes > function.max_dynamic_shared_bytes) return 0;
  const auto round_up = [](Size size, Size unit) { return (size + unit - 1) / unit * unit; };
  const Size shared = function.kernel->shared_bytes + dynamic_shared_bytes + limits::reserved_shared_bytes;
  return std::min<Size>({limits::multiprocessor_blocks,
                         limits::multiprocessor_threads / round_up(threads, limits::warp_threads),
                         limits::multiprocessor_shared_bytes / round_up(shared, 128)});
}

std::span<const LaunchAttribute> attributes_of(const LaunchConfig& config) {
  require(config.attribute_count == 0 || config.attributes != nullptr);
  return {config.attributes, config.attribute_count};
}

Launch geometry_of(const LaunchConfig& config, const Function& function) {
  Launch launch;
  launch.grid = config.grid;
  launch.block = config.block;
  launch.dynamic_shared_bytes = config.shared_bytes;
  for (const LaunchAttribute& attribute : attributes_of(config)) {
    if (attribute.id == cuda::launch_cooperative) launch.cooperative = attribute.value.cooperative != 0;
    if (attribute.id == cuda::launch_cluster_dimension && attribute.value.cluster != Extent{}) {
      launch.cluster = attribute.value.cluster;
    }
  }
  if (function.cluster == Extent{}) return launch;
  if (launch.cluster && launch.cluster != function.cluster) {
    refuse(function, Result::invalid_cluster_size,
           "its cluster is " + text_of(*launch.cluster) + ", but must be " + text_of(function.cluster));
  }
  launch.cluster = function.cluster;
  return launch;
}

void validate(const Launch& launch, const Function& function) {
  validate_extent(function, "grid", launch.grid, limits::grid);
  validate_block(launch, function);
  validate_cluster(launch, function);
  if (launch.cooperative) validate_cooperation(launch, function);
  if (function.kernel->local_bytes > limits::local_bytes) {
    refuse(function, Result::invalid_value,
           "each thread needs " + to_string(function.kernel->local_bytes) +
               " bytes of local memory, but the most is " + to_string(limits::local_bytes));
  }
}

}  // namespace oxide::emulator::driver
