// Copies and fills. Each is checked against the allocations that it touches before it changes anything.
#include <algorithm>
#include <cstring>
#include <sstream>

#include "driver/api.hpp"
#include "driver/state.hpp"

namespace oxide::emulator::driver {
namespace {

/// The stream of an asynchronous call.
using Queue = std::optional<Handle>;
constexpr Queue blocking;

struct Shape {
  Size width;  ///< In bytes.
  Size height = 1;
  Size depth = 1;

  bool empty() const { return width == 0 || height == 0 || depth == 0; }
};

struct Place {
  Address address;
  bool on_device;  ///< Otherwise it may also be memory that we know nothing of.
  Size pitch = 0;
  Size slice_pitch = 0;

  char* row(Size y, Size z) const { return reinterpret_cast<char*>(address + z * slice_pitch + y * pitch); }
};

Place on_device(Address address) {
  return {address, true};
}

Place anywhere(Address address) {
  return {address, false};
}

Place on_host(const void* pointer) {
  return anywhere(reinterpret_cast<Address>(pointer));
}

/// a * b + c
Size scaled(Size a, Size b, Size c = 0) {
  Size result = 0;
  require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result));
  return result;
}

void require_room(Device& device, const Place& place, const Shape& shape) {
  const Size size =
      scaled(shape.depth - 1, place.slice_pitch, scaled(shape.height - 1, place.pitch, shape.width));
  require(place.address != 0 && place.address + size > place.address);
  const std::optional<Buffer> buffer = device.buffer_at(place.address);
  if (buffer ? size <= buffer->range.address + buffer->range.size - place.address : !place.on_device) return;
  std::ostringstream text;
  text << "cannot copy or set " << size << " bytes at ";
  if (buffer) {
    text << "offset " << place.address - buffer->range.address << " of an allocation of "
         << buffer->range.size << " bytes";
  } else {
    text << "0x" << std::hex << place.address << ", which is in no live allocation";
  }
  throw Failure{Result::invalid_value, text.str()};
}

/// Calls `work(device, healthy)`. After a fault it is to check its arguments but do nothing.
template <class Work>
Result enqueue(Queue queue, const Work& work) {
  return call([&](Device& device) {
    Context& context = *device.stream(queue.value_or(Handle::null)).context;
    if (!queue) context.synchronize();
    work(device, context.healthy());
  });
}

void copy_rows(Device& device, bool healthy, const Place& to, const Place& from, const Shape& shape) {
  if (shape.empty()) return;
  require_room(device, to, shape);
  require_room(device, from, shape);
  if (!healthy) return;
  for (Size z = 0; z < shape.depth; ++z) {
    for (Size y = 0; y < shape.height; ++y) std::memmove(to.row(y, z), from.row(y, z), shape.width);
  }
}

Result copy(const Place& to, const Place& from, Size size, Queue queue) {
  return enqueue(queue, [&](Device& device, bool healthy) { copy_rows(device, healthy, to, from, {size}); });
}

Result copy_between(Address to, Handle to_context, Address from, Handle from_context, Size size,
                    Queue queue) {
  return enqueue(queue, [&](Device& device, bool healthy) {
    device.context(to_context);
    device.context(from_context);
    copy_rows(device, healthy, on_device(to), on_device(from), {size});
  });
}

Place place_of(const Copy3D::Side& side, const Shape& shape) {
  require(side.type == cuda::memory_host || side.type == cuda::memory_device ||
          side.type == cuda::memory_unified);
  if (shape.height > 1 || shape.depth > 1) require(scaled(1, side.x, shape.width) <= side.pitch);
  if (shape.depth > 1) require(scaled(1, side.y, shape.height) <= side.height);
  const Address start = side.type == cuda::memory_host ? side.host : side.device;
  require(start != 0);
  const Size slice_pitch = scaled(side.pitch, side.height);
  const Address address = scaled(side.z, slice_pitch, scaled(side.y, side.pitch, scaled(1, side.x, start)));
  return {address, side.type == cuda::memory_device, side.pitch, slice_pitch};
}

Result copy_3d(const Copy3D* request, Queue queue) {
  return enqueue(queue, [&](Device& device, bool healthy) {
    const Shape shape{given(request).width, request->height, request->depth};
    if (!shape.empty())
      copy_rows(device, healthy, place_of(request->to, shape), place_of(request->from, shape), shape);
  });
}

Result copy_2d(const Copy2D* request, Queue queue) {
  if (request == nullptr) return copy_3d(nullptr, queue);
  const auto widen = [](const Copy2D::Side& side) {
    return Copy3D::Side{.x = side.x,
                        .y = side.y,
                        .type = side.type,
                        .host = side.host,
                        .device = side.device,
                        .pitch = side.pitch};
  };
  const Copy3D whole{widen(request->from), widen(request->to), request->width, request->height, 1};
  return copy_3d(&whole, queue);
}

template <class Element>
Result fill(Address address, Size pitch, Element value, Size width, Size height, Queue queue) {
  return enqueue(queue, [&](Device& device, bool healthy) {
    const Shape shape{scaled(width, sizeof value), height};
    if (shape.empty()) return;
    require(address % sizeof value == 0 &&
            (height == 1 || (pitch % sizeof value == 0 && pitch >= shape.width)));
    const Place place{address, true, pitch};
    require_room(device, place, shape);
    if (!healthy) return;
    for (Size y = 0; y < height; ++y) std::fill_n(reinterpret_cast<Element*>(place.row(y, 0)), width, value);
  });
}

}  // namespace

Result cuMemcpy(Address to, Address from, Size size) {
  return copy(anywhere(to), anywhere(from), size, blocking);
}

Result cuMemcpyAsync(Address to, Address from, Size size, Handle stream) {
  return copy(anywhere(to), anywhere(from), size, stream);
}

Result cuMemcpyHtoD_v2(Address to, const void* from, Size size) {
  return copy(on_device(to), on_host(from), size, blocking);
}

Result cuMemcpyHtoDAsync_v2(Address to, const void* from, Size size, Handle stream) {
  return copy(on_device(to), on_host(from), size, stream);
}

Result cuMemcpyDtoH_v2(void* to, Address from, Size size) {
  return copy(on_host(to), on_device(from), size, blocking);
}

Result cuMemcpyDtoHAsync_v2(void* to, Address from, Size size, Handle stream) {
  return copy(on_host(to), on_device(from), size, stream);
}

Result cuMemcpyDtoD_v2(Address to, Address from, Size size) {
  return copy(on_device(to), on_device(from), size, blocking);
}

Result cuMemcpyDtoDAsync_v2(Address to, Address from, Size size, Handle stream) {
  return copy(on_device(to), on_device(from), size, stream);
}

Result cuMemcpyPeer(Address to, Handle to_context, Address from, Handle from_context, Size size) {
  return copy_between(to, to_context, from, from_context, size, blocking);
}

Result cuMemcpyPeerAsync(Address to, Handle to_context, Address from, Handle from_context, Size size,
                         Handle stream) {
  return copy_between(to, to_context, from, from_context, size, stream);
}

Result cuMemcpy2DUnaligned_v2(const Copy2D* request) {
  return copy_2d(request, blocking);
}

Result cuMemcpy2D_v2(const Copy2D* request) {
  return copy_2d(request, blocking);
}

Result cuMemcpy2DAsync_v2(const Copy2D* request, Handle stream) {
  return copy_2d(request, stream);
}

Result cuMemcpy3D_v2(const Copy3D* request) {
  return copy_3d(request, blocking);
}

Result cuMemcpy3DAsync_v2(const Copy3D* request, Handle stream) {
  return copy_3d(request, stream);
}

Result cuMemsetD8_v2(Address address, std::uint8_t value, Size count) {
  return fill(address, 0, value, count, 1, blocking);
}

Result cuMemsetD8Async(Address address, std::uint8_t value, Size count, Handle stream) {
  return fill(address, 0, value, count, 1, stream);
}

Result cuMemsetD2D8_v2(Address address, Size pitch, std::uint8_t value, Size width, Size height) {
  return fill(address, pitch, value, width, height, blocking);
}

Result cuMemsetD2D8Async(Address address, Size pitch, std::uint8_t value, Size width, Size height,
                         Handle stream) {
  return fill(address, pitch, value, width, height, stream);
}

Result cuMemsetD16_v2(Address address, std::uint16_t value, Size count) {
  return fill(address, 0, value, count, 1, blocking);
}

Result cuMemsetD16Async(Address address, std::uint16_t value, Size count, Handle stream) {
  return fill(address, 0, value, count, 1, stream);
}

Result cuMemsetD2D16_v2(Address address, Size pitch, std::uint16_t value, Size width, Size height) {
  return fill(address, pitch, value, width, height, blocking);
}

Result cuMemsetD2D16Async(Address address, Size pitch, std::uint16_t value, Size width, Size height,
                          Handle stream) {
  return fill(address, pitch, value, width, height, stream);
}

Result cuMemsetD32_v2(Address address, std::uint32_t value, Size count) {
  return fill(address, 0, value, count, 1, blocking);
}

Result cuMemsetD32Async(Address address, std::uint32_t value, Size count, Handle stream) {
  return fill(address, 0, value, count, 1, stream);
}

Result cuMemsetD2D32_v2(Address address, Size pitch, std::uint32_t value, Size width, Size height) {
  return fill(address, pitch, value, width, height, blocking);
}

Result cuMemsetD2D32Async(Address address, Size pitch, std::uint32_t value, Size width, Size height,
                          Handle stream) {
  return fill(address, pitch, value, width, height, stream);
}

}  // namespace oxide::emulator::driver
