// How the state spaces are laid out, and where generic addresses show them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace oxide::emulator {

/// `shared` is the block's own shared memory; `cluster` is that of any block in its cluster.
enum class Space : std::uint8_t { generic, global, shared, cluster, local, param, constant };

/// What every byte holds until it is written.
constexpr std::uint8_t fresh_byte = 0xCD;
constexpr std::uint64_t fresh_word = 0x0101'0101'0101'0101ULL * fresh_byte;

/// A shared address is its block's rank in the cluster, then an offset of this many bits.
constexpr unsigned shared_offset_bits = 24;
constexpr std::uint32_t shared_offset_mask = (1U << shared_offset_bits) - 1;
/// `.param` addresses from here up are the kernel's parameters. Those below are on the thread's stack.
constexpr std::uint32_t kernel_parameters = 1U << 30;
constexpr std::uint64_t max_stack_bytes = 1U << 20;
constexpr std::uint64_t constant_bank_bytes = 1U << 16;

/// No host address is this high.
constexpr std::uint64_t first_window = 1ULL << 60;
constexpr std::uint64_t function_window = first_window | (15ULL << 40);
constexpr std::uint64_t function_spacing = 16;

/// The generic address of address 0 in `space`.
constexpr std::uint64_t window_of(Space space) {
  if (space == Space::generic || space == Space::global) return 0;
  if (space == Space::cluster) space = Space::shared;
  return first_window | (static_cast<std::uint64_t>(space) << 40);
}

constexpr Space space_of(std::uint64_t generic) {
  switch (generic >> 32) {
    case window_of(Space::cluster) >> 32: return Space::cluster;
    case window_of(Space::local) >> 32: return Space::local;
    case window_of(Space::param) >> 32: return Space::param;
    case window_of(Space::constant) >> 32: return Space::constant;
    default: return Space::global;
  }
}

/// `alignment` is a power of two.
constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

inline std::byte* host_pointer(std::uint64_t address) {
  return reinterpret_cast<std::byte*>(address);
}

}  // namespace oxide::emulator
