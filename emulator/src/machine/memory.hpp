// The list of what kernels may reach in global memory, and of what was freed lately.
#pragma once

#include <deque>
#include <map>
#include <shared_mutex>

#include "machine/machine.hpp"

namespace oxide::emulator {

/// The most that a context's memory, or a launch's registers and stacks, may take from the host.
std::uint64_t host_memory_limit();
std::string hex(std::uint64_t value);

class Memory::State {
 public:
  enum class Origin : std::uint8_t { host, adopted, variable, heap };

  /// Zeroed. 0 if the host has no room.
  std::uint64_t allocate(std::uint64_t size, std::uint64_t alignment, Origin origin, std::string name = "");
  bool adopt(Allocation range);
  /// False unless `address` starts a live allocation from `origin`.
  bool release(std::uint64_t address, Origin origin);
  std::optional<Allocation> find(std::uint64_t address) const;

  /// A kernel's `malloc`. The first call fixes the size of the heap. 0 if it is full.
  std::uint64_t allocate_on_heap(std::uint64_t size, std::uint64_t heap_bytes);

  /// Where `address` is in relation to the nearest allocation.
  std::string describe(std::uint64_t address) const;
  /// Changes when something is freed, so that what `find` said no longer holds.
  std::uint64_t epoch() const { return epoch_.load(std::memory_order_relaxed); }

  /// Nothing goes back to the host during a launch, which may be in the middle of an access.
  void begin_launch();
  void end_launch();

 private:
  struct Free {
    void operator()(void* storage) const { std::free(storage); }
  };
  using Storage = std::unique_ptr<void, Free>;
  struct Range {
    std::uint64_t size = 0;
    Origin origin = Origin::host;
    bool freed = false;
    std::string name;
    Storage storage;
  };

  bool is_heap_free(std::uint64_t address, std::uint64_t size, std::uint64_t& next) const;
  void trim_quarantine();

  mutable std::shared_mutex mutex_;
  std::map<std::uint64_t, Range> ranges_;
  std::deque<std::uint64_t> quarantine_;
  std::uint64_t live_bytes_ = 0;
  std::uint64_t quarantined_bytes_ = 0;
  unsigned launches_ = 0;
  std::atomic<std::uint64_t> epoch_ = 0;

  Storage heap_;
  std::uint64_t heap_bytes_ = 0;
  std::uint64_t heap_cursor_ = 0;
  std::uint64_t smallest_refused_ = UINT64_MAX;
};

}  // namespace oxide::emulator
