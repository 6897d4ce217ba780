// Streams, events and host functions.
#include <algorithm>

#include "driver/api.hpp"
#include "driver/state.hpp"

namespace oxide::emulator::driver {
namespace {

constexpr int least_priority = 0;
constexpr int greatest_priority = -5;

}  // namespace

Result cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  return call([&](Device& device) {
    device.context();
    if (least != nullptr) *least = least_priority;
    if (greatest != nullptr) *greatest = greatest_priority;
  });
}

Result cuStreamCreateWithPriority(Handle* stream, unsigned flags, int priority) {
  return call([&](Device& device) {
    const Stream made{&device.context(), flags, std::clamp(priority, greatest_priority, least_priority)};
    require((flags & ~cuda::stream_non_blocking) == 0);
    given(stream) = device.new_handle();
    device.streams.emplace(*stream, made);
  });
}

Result cuStreamCreate(Handle* stream, unsigned flags) {
  return cuStreamCreateWithPriority(stream, flags, least_priority);
}

Result cuStreamDestroy_v2(Handle stream) {
  return call([&](Device& device) {
    device.stream(stream);
    require(device.streams.erase(stream) == 1, Result::invalid_handle);
  });
}

Result cuStreamGetFlags(Handle stream, unsigned* flags) {
  return call([&](Device& device) { given(flags) = device.stream(stream).flags; });
}

Result cuStreamGetPriority(Handle stream, int* priority) {
  return call([&](Device& device) { given(priority) = device.stream(stream).priority; });
}

Result cuStreamGetId(Handle stream, std::uint64_t* id) {
  return call([&](Device& device) {
    const Context& context = *device.stream(stream).context;
    given(id) = device.streams.contains(stream) ? static_cast<std::uint64_t>(stream) : context.id;
  });
}

Result cuStreamGetCtx_v2(Handle stream, Handle* context, Handle* green_context) {
  return call([&](Device& device) {
    given(context) = device.stream(stream).context->handle;
    if (green_context != nullptr) *green_context = Handle::null;
  });
}

Result cuStreamGetCtx(Handle stream, Handle* context) {
  return cuStreamGetCtx_v2(stream, context, nullptr);
}

Result cuStreamIsCapturing(Handle stream, int* status) {
  return call([&](Device& device) {
    device.stream(stream);
    given(status) = 0;
  });
}

Result cuStreamQuery(Handle stream) {
  return call([&](Device& device) { device.stream(stream).context->synchronize(); });
}

Result cuStreamSynchronize(Handle stream) {
  return call_when_idle([&](Device& device) { device.stream(stream).context->synchronize(); });
}

Result cuStreamWaitEvent(Handle stream, Handle event, unsigned flags) {
  return call([&](Device& device) {
    device.stream(stream);
    device.event(event);
    require(flags <= 1);
  });
}

Result cuStreamAddCallback(Handle stream, StreamCallback callback, void* data, unsigned flags) {
  return guarded([&] {
    const Result status = locked([&](Device& device) { return device.stream(stream).context->fault; });
    require(callback != nullptr && flags == 0);
    callback(stream, status, data);
  });
}

Result cuLaunchHostFunc(Handle stream, HostFunction function, void* data) {
  return guarded([&] {
    const bool healthy = locked([&](Device& device) { return device.stream(stream).context->healthy(); });
    require(function != nullptr);
    if (healthy) function(data);
  });
}

Result cuEventCreate(Handle* event, unsigned flags) {
  return call([&](Device& device) {
    const Event made{&device.context(), flags};
    require((flags & ~(cuda::event_blocking_sync | cuda::event_disable_timing | cuda::event_interprocess)) ==
            0);
    require((flags & cuda::event_interprocess) == 0 || (flags & cuda::event_disable_timing) != 0);
    given(event) = device.new_handle();
    device.events.emplace(*event, made);
  });
}

Result cuEventDestroy_v2(Handle event) {
  return call([&](Device& device) {
    device.event(event);
    device.events.erase(event);
  });
}

Result cuEventRecordWithFlags(Handle handle, Handle stream, unsigned flags) {
  return call([&](Device& device) {
    Event& event = device.event(handle);
    require(event.context == device.stream(stream).context, Result::invalid_handle);
    require(flags <= 1);
    event.recorded = std::chrono::steady_clock::now();
  });
}

Result cuEventRecord(Handle event, Handle stream) {
  return cuEventRecordWithFlags(event, stream, 0);
}

Result cuEventQuery(Handle event) {
  return call([&](Device& device) { device.event(event).context->synchronize(); });
}

Result cuEventSynchronize(Handle event) {
  return cuEventQuery(event);
}

Result cuEventElapsedTime_v2(float* milliseconds, Handle start, Handle end) {
  return call([&](Device& device) {
    const auto time_of = [&](Handle handle) {
      const Event& event = device.event(handle);
      event.context->synchronize();
      require(event.recorded && (event.flags & cuda::event_disable_timing) == 0, Result::invalid_handle);
      return *event.recorded;
    };
    given(milliseconds) = std::chrono::duration<float, std::milli>(time_of(end) - time_of(start)).count();
  });
}

Result cuEventElapsedTime(float* milliseconds, Handle start, Handle end) {
  return cuEventElapsedTime_v2(milliseconds, start, end);
}

}  // namespace oxide::emulator::driver
