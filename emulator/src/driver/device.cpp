// Starting up, finding entry points, and what the one device says of itself.
#include <cstdio>
#include <cstring>

#include "driver/api.hpp"
#include "driver/limits.hpp"
#include "driver/state.hpp"

namespace oxide::emulator::driver {
namespace {

struct EntryPoint {
  std::string_view name;
  int since;
  void* address;
};

std::span<const EntryPoint> entry_points() {
  static const EntryPoint all[] = {
#define OXIDE_ENTRY(name, suffix, since, twin, parameters) \
  {#name, since, reinterpret_cast<void*>(name##suffix)},
#include "driver/entry_points.inc"
#undef OXIDE_ENTRY
  };
  return all;
}

struct Attribute {
  int code;
  int value;
};

constexpr Attribute attributes[] = {
#define OXIDE_ATTRIBUTE(name, code, value) {code, value},
#include "driver/attributes.inc"
#undef OXIDE_ATTRIBUTE
};

template <class Body>
Result query(int ordinal, const Body& body) {
  return call([&](Device&) {
    require_device(ordinal);
    body();
  });
}

}  // namespace

Result cuInit(unsigned flags) {
  return guarded([&] {
    require(flags == 0);
    read_settings();
    const std::lock_guard lock(device().state_mutex);
    device().initialized = true;
  });
}

Result cuDriverGetVersion(int* version) {
  return guarded([&] { given(version) = cuda::version; });
}

Result cuGetProcAddress_v2(const char* name, void** address, int version, std::uint64_t flags, int* status) {
  return guarded([&] {
    require(name != nullptr && version <= cuda::version && flags <= 2);
    given(address) = nullptr;
    int outcome = cuda::lookup_symbol_not_found;
    for (const EntryPoint& entry : entry_points()) {
      if (entry.name != name) continue;
      if (entry.since <= version) *address = entry.address;
      outcome = *address != nullptr ? cuda::lookup_success : cuda::lookup_version_not_sufficient;
    }
    if (status != nullptr) *status = outcome;
  });
}

Result cuGetProcAddress(const char* name, void** address, int version, std::uint64_t flags) {
  const Result result = cuGetProcAddress_v2(name, address, version, flags, nullptr);
  return result == Result::success && *address == nullptr ? Result::not_found : result;
}

Result cuDeviceGet(int* found, int ordinal) {
  return query(ordinal, [&] { given(found) = ordinal; });
}

Result cuDeviceGetCount(int* count) {
  return query(0, [&] { given(count) = 1; });
}

Result cuDeviceGetName(char* name, int size, int ordinal) {
  return query(ordinal, [&] {
    require(name != nullptr && size > 0);
    std::snprintf(name, size, "Oxide CPU emulator");
  });
}

Result cuDeviceGetUuid_v2(Uuid* uuid, int ordinal) {
  return query(ordinal, [&] { std::memcpy(&given(uuid), "oxide-emulator-0", sizeof(Uuid)); });
}

Result cuDeviceGetUuid(Uuid* uuid, int ordinal) {
  return cuDeviceGetUuid_v2(uuid, ordinal);
}

Result cuDeviceTotalMem_v2(Size* bytes, int ordinal) {
  return query(ordinal, [&] { given(bytes) = total_memory(); });
}

Result cuDeviceGetAttribute(int* value, int code, int ordinal) {
  return query(ordinal, [&] {
    require(code > 0 && code < cuda::device_attribute_count);
    given(value) = 0;
    for (const Attribute& attribute : attributes) {
      if (attribute.code == code) *value = attribute.value;
    }
  });
}

Result cuDeviceComputeCapability(int* major, int* minor, int ordinal) {
  return query(ordinal, [&] {
    given(major) = limits::capability / 10;
    given(minor) = limits::capability % 10;
  });
}

Result cuDeviceCanAccessPeer(int* can, int ordinal, int peer) {
  return query(ordinal, [&] {
    require_device(peer);
    given(can) = 0;
  });
}

}  // namespace oxide::emulator::driver
