// Allocating and registering memory, and what a pointer says of itself.
#include <algorithm>
#include <cstring>

#include "driver/api.hpp"
#include "driver/state.hpp"

namespace oxide::emulator::driver {
namespace {

using Kind = Buffer::Kind;

constexpr Size pitch_alignment = 512;
constexpr unsigned host_allocation_flags = 0x7;
constexpr unsigned host_registration_flags = 0xf;

Address address_of(const void* pointer) {
  return reinterpret_cast<Address>(pointer);
}

void record(Device& device, Buffer buffer) {
  buffer.id = ++device.last_serial;
  device.buffers.emplace(buffer.range.address, buffer);
  for (auto& [handle, context] : device.contexts) {
    if (buffer.shared() && &context != buffer.context) context.memory.adopt(buffer.range);
  }
}

Address allocate(Device& device, Context& context, Size size, Kind kind, unsigned flags = 0) {
  require(size > 0);
  const Address address = size <= total_memory() ? context.memory.allocate(size) : 0;
  require(address != 0, Result::out_of_memory);
  record(device, {&context, {address, size}, kind, flags});
  return address;
}

void release(Device& device, Address address, std::initializer_list<Kind> kinds,
             Result otherwise = Result::invalid_value) {
  const auto found = device.buffers.find(address);
  require(found != device.buffers.end() && std::ranges::count(kinds, found->second.kind) > 0, otherwise);
  device.release(address);
}

Buffer host_buffer_at(Device& device, const void* pointer) {
  device.context();
  const std::optional<Buffer> buffer = device.buffer_at(address_of(pointer));
  require(buffer && buffer->shared());
  return *buffer;
}

/// Hints move nothing here, so checking them is all there is to do.
Result hint(Address address, Size size, Handle stream, bool valid) {
  return call([&](Device& device) {
    device.stream(stream);
    const std::optional<Buffer> buffer = device.buffer_at(address);
    require(valid && buffer && buffer->kind == Kind::managed);
    require(size <= buffer->range.address + buffer->range.size - address);
  });
}

/// With no buffer, writes what cuPointerGetAttributes gives for memory that is not CUDA's.
void write_attribute(void* data, int attribute, Address address, const std::optional<Buffer>& buffer) {
  require(data != nullptr);
  const auto write = [&](auto value) { std::memcpy(data, &value, sizeof value); };
  const Buffer known = buffer.value_or(Buffer{});
  switch (attribute) {
    case cuda::pointer_context: return write(buffer ? known.context->handle : Handle::null);
    case cuda::pointer_memory_type:
      if (!buffer) return write(0);
      return write(known.on_host() ? cuda::memory_host : cuda::memory_device);
    case cuda::pointer_device_pointer: return write(buffer ? address : 0);
    case cuda::pointer_host_pointer: return write(known.shared() ? address : 0);
    case cuda::pointer_sync_memops: return write(0);
    case cuda::pointer_buffer_id: return write(known.id);
    case cuda::pointer_is_managed: return write(known.kind == Kind::managed ? 1 : 0);
    case cuda::pointer_device_ordinal: return write(buffer ? 0 : -2);
    case cuda::pointer_range_start_addr: return write(known.range.address);
    case cuda::pointer_range_size: return write(known.range.size);
    case cuda::pointer_mapped: return write(buffer ? 1 : 0);
    default: throw Failure{Result::invalid_value};
  }
}

}  // namespace

Result cuMemGetInfo_v2(Size* free, Size* total) {
  return call([&](Device& device) {
    device.context();
    Size used = 0;
    for (const auto& [address, buffer] : device.buffers) used += buffer.on_host() ? 0 : buffer.range.size;
    if (free != nullptr) *free = total_memory() - std::min(used, total_memory());
    if (total != nullptr) *total = total_memory();
  });
}

Result cuMemAlloc_v2(Address* address, Size size) {
  return call([&](Device& device) {
    Address& result = given(address);
    result = allocate(device, device.context(), size, Kind::device);
  });
}

Result cuMemAllocPitch_v2(Address* address, Size* pitch, Size width, Size height, unsigned element_bytes) {
  return call([&](Device& device) {
    require(address != nullptr && (element_bytes == 4 || element_bytes == 8 || element_bytes == 16));
    require(width <= total_memory(), Result::out_of_memory);
    given(pitch) = (width + pitch_alignment - 1) / pitch_alignment * pitch_alignment;
    Size size = 0;
    require(!__builtin_mul_overflow(*pitch, height, &size), Result::out_of_memory);
    *address = allocate(device, device.context(), size, Kind::device);
  });
}

Result cuMemAllocManaged(Address* address, Size size, unsigned flags) {
  return call([&](Device& device) {
    require(address != nullptr && (flags == cuda::attach_global || flags == cuda::attach_host));
    *address = allocate(device, device.context(), size, Kind::managed);
  });
}

Result cuMemAllocAsync(Address* address, Size size, Handle stream) {
  return call([&](Device& device) {
    Context& context = *device.stream(stream).context;
    require(address != nullptr);
    *address = size == 0 ? 0 : allocate(device, context, size, Kind::device);
  });
}

Result cuMemFree_v2(Address address) {
  return call_when_idle([&](Device& device) {
    device.context().synchronize();
    if (address != 0) release(device, address, {Kind::device, Kind::managed});
  });
}

Result cuMemFreeAsync(Address address, Handle stream) {
  return call_when_idle([&](Device& device) {
    device.stream(stream);
    if (address != 0) release(device, address, {Kind::device});
  });
}

Result cuMemHostAlloc(void** pointer, Size size, unsigned flags) {
  return call([&](Device& device) {
    Context& context = device.context();
    require(pointer != nullptr && (flags & ~host_allocation_flags) == 0);
    *pointer =
        size == 0 ? nullptr : reinterpret_cast<void*>(allocate(device, context, size, Kind::pinned, flags));
  });
}

Result cuMemAllocHost_v2(void** pointer, Size size) {
  return cuMemHostAlloc(pointer, size, 0);
}

Result cuMemFreeHost(void* pointer) {
  return call_when_idle([&](Device& device) {
    device.context().synchronize();
    if (pointer != nullptr) release(device, address_of(pointer), {Kind::pinned});
  });
}

Result cuMemHostRegister_v2(void* pointer, Size size, unsigned flags) {
  return call([&](Device& device) {
    Context& context = device.context();
    const Allocation range{address_of(pointer), size};
    require(pointer != nullptr && range.address + size > range.address &&
            (flags & ~host_registration_flags) == 0);
    const std::optional<Buffer> known = device.buffer_at(range.address);
    require(!known || known->kind == Kind::registered);
    require(context.memory.adopt(range), Result::host_memory_already_registered);
    record(device, {&context, range, Kind::registered, flags});
  });
}

Result cuMemHostUnregister(void* pointer) {
  return call_when_idle([&](Device& device) {
    device.context().synchronize();
    require(pointer != nullptr);
    release(device, address_of(pointer), {Kind::registered}, Result::host_memory_not_registered);
  });
}

Result cuMemHostGetDevicePointer_v2(Address* address, void* pointer, unsigned flags) {
  return call([&](Device& device) {
    host_buffer_at(device, pointer);
    require(flags == 0);
    given(address) = address_of(pointer);
  });
}

Result cuMemHostGetFlags(unsigned* flags, void* pointer) {
  return call([&](Device& device) { given(flags) = host_buffer_at(device, pointer).flags; });
}

Result cuMemGetAddressRange_v2(Address* start, Size* size, Address address) {
  return call([&](Device& device) {
    device.context();
    const std::optional<Buffer> buffer = device.buffer_at(address);
    require(buffer.has_value(), Result::not_found);
    if (start != nullptr) *start = buffer->range.address;
    if (size != nullptr) *size = buffer->range.size;
  });
}

Result cuMemPrefetchAsync(Address address, Size size, int ordinal, Handle stream) {
  constexpr int cpu = -1;
  return ordinal == 0 || ordinal == cpu ? hint(address, size, stream, size > 0) : Result::invalid_device;
}

Result cuMemPrefetchAsync_v2(Address address, Size size, Location location, unsigned flags, Handle stream) {
  return hint(address, size, stream, size > 0 && location.type > 0 && flags == 0);
}

Result cuMemAdvise(Address address, Size size, int advice, int /*ordinal*/) {
  return hint(address, size, Handle::null, size > 0 && advice > 0);
}

Result cuMemAdvise_v2(Address address, Size size, int advice, Location location) {
  return cuMemAdvise(address, size, advice, location.id);
}

Result cuStreamAttachMemAsync(Handle stream, Address address, Size size, unsigned flags) {
  return hint(address, size, stream,
              flags == cuda::attach_global || flags == cuda::attach_host || flags == cuda::attach_single);
}

Result cuPointerGetAttribute(void* data, int attribute, Address address) {
  return call([&](Device& device) {
    const std::optional<Buffer> buffer = device.buffer_at(address);
    require(buffer && (attribute != cuda::pointer_host_pointer || buffer->shared()));
    write_attribute(data, attribute, address, buffer);
  });
}

Result cuPointerGetAttributes(unsigned count, int* attributes, void** data, Address address) {
  return call([&](Device& device) {
    require(attributes != nullptr && data != nullptr);
    const std::optional<Buffer> buffer = device.buffer_at(address);
    for (unsigned index = 0; index < count; ++index)
      write_attribute(data[index], attributes[index], address, buffer);
  });
}

}  // namespace oxide::emulator::driver
