// Those of compute capability 9.0.
#pragma once

#include "machine/machine.hpp"

namespace oxide::emulator::driver::limits {

inline constexpr int capability = 90;
inline constexpr Extent grid{0x7fffffff, 65535, 65535};
inline constexpr Extent block{1024, 1024, 64};
inline constexpr unsigned warp_threads = 32;
inline constexpr unsigned block_threads = 1024;
inline constexpr unsigned portable_cluster_blocks = 8;
inline constexpr unsigned cluster_blocks = 16;
inline constexpr unsigned shared_bytes = 48 << 10;
inline constexpr unsigned opt_in_shared_bytes = 227 << 10;
inline constexpr unsigned reserved_shared_bytes = 1 << 10;
inline constexpr unsigned local_bytes = 512 << 10;
inline constexpr unsigned parameter_bytes = 32764;

/// Fewer than a Hopper GPU has, since all threads of a cooperative launch are in memory at once.
inline constexpr unsigned multiprocessors = 16;
inline constexpr unsigned multiprocessor_threads = 2048;
inline constexpr unsigned multiprocessor_blocks = 32;
inline constexpr unsigned multiprocessor_shared_bytes = 228 << 10;

/// Registers are not allocated. With this many for each thread, they never limit a launch.
inline constexpr int registers = 32;

}  // namespace oxide::emulator::driver::limits
