// The Driver API's types and constants, declared here so that building needs no CUDA.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace oxide::emulator::driver {

enum class Result : int {
#define OXIDE_ERROR(name, nvidia_name, code, meaning) name = code,
#include "driver/errors.inc"
#undef OXIDE_ERROR
};

namespace cuda {
#define OXIDE_CONSTANT(name, nvidia_name, value) inline constexpr int name = value;
#include "driver/constants.inc"
#undef OXIDE_CONSTANT
inline constexpr int version = 13000;
inline constexpr int device_attribute_count = 148;
}  // namespace cuda

using Address = std::uint64_t;
using Size = std::size_t;

/// A context, module, function, stream or event. Ours are serial numbers that are never used twice, so that a
/// stale or wild one is simply not found.
enum class Handle : std::uintptr_t { null = 0, legacy_stream = 1, per_thread_stream = 2 };

using HostFunction = void (*)(void*);
using StreamCallback = void (*)(Handle, Result, void*);
using SharedBytesOfBlock = Size (*)(int);
using Reporter = void (*)(const char* text, void* data);

struct Uuid {
  std::array<char, 16> bytes;
};

struct Location {
  int type;
  int id;
};

struct ContextParameters {
  void* affinities;
  int affinity_count;
  void* graphics;
};

struct LaunchAttribute {
  int id;
  union {
    int cooperative;
    std::array<std::uint32_t, 3> cluster;
    Handle event;
    std::array<char, 64> padding;
  } value;
};

struct LaunchConfig {
  std::array<std::uint32_t, 3> grid;
  std::array<std::uint32_t, 3> block;
  unsigned shared_bytes;
  Handle stream;
  LaunchAttribute* attributes;
  unsigned attribute_count;
};

struct Copy2D {
  struct Side {
    Size x, y;
    int type;
    Address host, device;
    void* array;
    Size pitch;
  };
  Side from, to;
  Size width, height;
};

struct Copy3D {
  struct Side {
    Size x, y, z, level;
    int type;
    Address host, device;
    void* array;
    void* reserved;
    Size pitch, height;
  };
  Side from, to;
  Size width, height, depth;
};

}  // namespace oxide::emulator::driver
