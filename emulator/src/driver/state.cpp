#include "driver/state.hpp"

#include <pthread.h>

#include "machine/memory.hpp"

namespace oxide::emulator::driver {
namespace {

void require_usable(const Context& context) {
  require(!context.fault_seen, context.fault);
}

template <class Object>
Object& find(std::map<Handle, Object>& objects, Handle handle) {
  const auto found = objects.find(handle);
  require(found != objects.end(), Result::invalid_handle);
  require_usable(*found->second.context);
  return found->second;
}

void prepare_for_forks() {
  pthread_atfork([] { device().state_mutex.lock(); }, [] { device().state_mutex.unlock(); },
                 [] {
                   device().state_mutex.unlock();
                   // A thread that was running a kernel does not exist in the child.
                   std::construct_at(&device().kernel_mutex);
                 });
}

}  // namespace

void Context::synchronize() {
  fault_seen = !healthy();
  require_usable(*this);
}

Context& Device::any_context(Handle handle) {
  const bool current = handle == Handle::null;
  if (current) {
    require(!context_stack().empty(), Result::invalid_context);
    handle = context_stack().back();
  }
  const auto found = contexts.find(handle);
  require(found != contexts.end(), current ? Result::context_is_destroyed : Result::invalid_context);
  return found->second;
}

Context& Device::context(Handle handle) {
  Context& found = any_context(handle);
  require_usable(found);
  return found;
}

LoadedModule& Device::module(Handle handle) {
  return find(modules, handle);
}

Function& Device::function(Handle handle) {
  return find(functions, handle);
}

Stream Device::stream(Handle handle) {
  return handle <= Handle::per_thread_stream ? Stream{&context()} : find(streams, handle);
}

Event& Device::event(Handle handle) {
  return find(events, handle);
}

std::optional<Buffer> Device::buffer_at(Address address) {
  if (const auto after = buffers.upper_bound(address); after != buffers.begin()) {
    const Buffer& buffer = std::prev(after)->second;
    if (address - buffer.range.address < buffer.range.size) return buffer;
  }
  for (auto& [handle, context] : contexts) {
    if (const auto range = context.memory.find(address)) {
      return Buffer{&context, *range, Buffer::Kind::device, 0, range->address};
    }
  }
  return std::nullopt;
}

void Device::release(Address buffer) {
  const Buffer released = buffers.extract(buffer).mapped();
  for (auto& [handle, context] : contexts) {
    if (released.shared() && &context != released.context) context.memory.release(buffer);
  }
  released.context->memory.release(buffer);
}

Device& device() {
  // Never destroyed: the host's own destructors and threads may call us while it exits.
  static Device* const instance = [] {
    auto* made = new Device;
    prepare_for_forks();
    return made;
  }();
  return *instance;
}

std::vector<Handle>& context_stack() {
  // Not a thread_local object, which would be gone before the host's static destructors run.
  using Stack = std::vector<Handle>;
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    require(pthread_key_create(&made, [](void* stack) { delete static_cast<Stack*>(stack); }) == 0,
            Result::operating_system);
    return made;
  }();
  if (void* stack = pthread_getspecific(key)) return *static_cast<Stack*>(stack);
  auto stack = std::make_unique<Stack>();
  require(pthread_setspecific(key, stack.get()) == 0, Result::out_of_memory);
  return *stack.release();
}

Size total_memory() {
  return host_memory_limit();
}

}  // namespace oxide::emulator::driver
