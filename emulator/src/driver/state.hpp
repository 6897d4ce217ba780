// Everything that handles name, and the locks that guard it.
//
// Work runs as it is enqueued, so every stream is always in order and idle. Only a kernel's fault is
// deferred: later work is dropped, and the next call that would wait for the device returns the error.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "driver/failure.hpp"
#include "driver/settings.hpp"
#include "machine/machine.hpp"

namespace oxide::emulator::driver {

struct Context {
  Handle handle{};
  std::uint64_t id = 0;
  unsigned flags = 0;
  int cache_preference = 0;
  Settings settings;
  std::map<int, Size> limits;
  Memory memory;
  std::atomic<bool> interrupt = false;
  bool closing = false;  ///< Its destruction waits, so every kernel is interrupted.
  Result fault = Result::success;
  bool fault_seen = false;

  /// False if work is to be dropped.
  bool healthy() const { return fault == Result::success; }
  /// Throws the fault, as every use of the context does from then on.
  void synchronize();
};

/// What the host allocated or registered.
struct Buffer {
  enum class Kind : std::uint8_t { device, managed, pinned, registered };
  Context* context;
  Allocation range;
  Kind kind;
  unsigned flags = 0;
  std::uint64_t id = 0;

  /// Those that kernels of every context can reach.
  bool shared() const { return kind != Kind::device; }
  bool on_host() const { return kind == Kind::pinned || kind == Kind::registered; }
};

struct LoadedModule {
  Context* context;
  std::unique_ptr<Module> code;
  std::vector<Handle> functions;
  int target = 0;  ///< 90 for sm_90.
  Size constant_bytes = 0;
};

struct Function {
  Context* context;
  Handle module;
  const Kernel* kernel;
  Size max_dynamic_shared_bytes = 0;
  Extent cluster{};  ///< The kernel's own, or that of its attributes; zeros if there is neither.
  bool needs_cluster = false;
  std::optional<std::uint64_t> max_cluster_blocks;
  bool large_clusters = false;
  int carveout = -1;
  int cluster_policy = 0;
};

struct Stream {
  Context* context;
  unsigned flags = 0;
  int priority = 0;
};

struct Event {
  Context* context;
  unsigned flags = 0;
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

struct Device {
  /// Held while a kernel runs, and by whatever waits for one or takes away what it may use. Lock it first.
  std::mutex kernel_mutex;
  /// Guards all of the below. Never held while a kernel or the host's code runs.
  std::mutex state_mutex;

  bool initialized = false;
  Reporter reporter = nullptr;
  void* reporter_data = nullptr;

  std::uint64_t last_serial = 0x1000;
  const Handle primary = new_handle();
  unsigned primary_users = 0;
  unsigned primary_flags = 0;

  std::map<Handle, Context> contexts;
  std::map<Address, Buffer> buffers;
  std::map<Handle, LoadedModule> modules;
  std::map<Handle, Function> functions;
  std::map<Handle, Stream> streams;
  std::map<Handle, Event> events;

  Handle new_handle() { return Handle{last_serial += 16}; }

  /// The calling thread's if `handle` is null. It may have faulted.
  Context& any_context(Handle handle = Handle::null);
  /// Also throws a fault that the host has seen.
  Context& context(Handle handle = Handle::null);
  /// These throw as `context` does for the one that owns the object.
  LoadedModule& module(Handle handle);
  Function& function(Handle handle);
  Stream stream(Handle handle);
  Event& event(Handle handle);

  /// What holds `address`: a buffer, or else a module's variable.
  std::optional<Buffer> buffer_at(Address address);
  void release(Address buffer);
};

Device& device();
/// The calling thread's.
std::vector<Handle>& context_stack();
Size total_memory();

/// Runs `body(Device&)` with the state locked, and returns what that returns.
template <class Body>
auto locked(const Body& body) {
  const std::lock_guard lock(device().state_mutex);
  require(device().initialized, Result::not_initialized);
  return body(device());
}

/// A whole entry point.
template <class Body>
Result call(const Body& body) {
  return guarded([&] { locked(body); });
}

/// As `call`, once no kernel is running.
template <class Body>
Result call_when_idle(const Body& body) {
  return guarded([&] {
    const std::lock_guard idle(device().kernel_mutex);
    locked(body);
  });
}

inline void require_device(int ordinal) {
  require(ordinal == 0, Result::invalid_device);
}

}  // namespace oxide::emulator::driver
