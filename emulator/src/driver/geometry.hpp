// Which launches a kernel allows, and how many of its blocks fit the device.
#pragma once

#include "driver/state.hpp"

namespace oxide::emulator::driver {

std::uint64_t volume(const Extent& extent);
unsigned max_block_threads(const Kernel& kernel);
unsigned max_cluster_blocks(const Function& function);
/// 0 if such a block cannot be launched.
unsigned blocks_per_multiprocessor(const Function& function, std::uint64_t threads,
                                   Size dynamic_shared_bytes);

/// The geometry that `config` and the function ask for, not yet checked. Throws Failure if they disagree.
Launch geometry_of(const LaunchConfig& config, const Function& function);
/// Throws Failure with the code that NVIDIA's driver gives.
void validate(const Launch& launch, const Function& function);

std::span<const LaunchAttribute> attributes_of(const LaunchConfig& config);
[[noreturn]] void refuse(const Function& function, Result result, const std::string& reason);

}  // namespace oxide::emulator::driver
