#pragma once

#include <atomic>

namespace oxide::emulator::driver {

/// Sets `flag` at Ctrl-C while it lives. A host with a handler of its own, such as Python, acts on the signal
/// only once the launch returns, so the kernel has to stop first. The handler still runs, and a host that has
/// none just ends. There can be one at a time.
class InterruptWatch {
 public:
  explicit InterruptWatch(std::atomic<bool>& flag);
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  ~InterruptWatch();

 private:
  bool installed_ = false;
};

}  // namespace oxide::emulator::driver
