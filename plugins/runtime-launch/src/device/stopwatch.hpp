#pragma once

#include "device/l2.hpp"
#include "device/workspace.hpp"

namespace oxide::launch {

/// Times single runs on a GPU. Every function throws oxide::Error.
class Stopwatch {
 public:
  Stopwatch(const Gpu& gpu, const Plan& plan, Workspace& workspace);

  /// A first launch may wait for the device while it sets things up, so it must come before measure().
  void rehearse(const Program& program);
  /// Microseconds of one run from the initial buffers, with the L2 cache as the plan wants it.
  double measure(const Program& program);
  /// Whether the last time is free of the host's latency.
  bool held() const { return held_; }

 private:
  void prepare_cache(const Program& program) const;

  const Driver& driver_;
  const Plan& plan_;
  Workspace& workspace_;
  L2Cache cache_;
  cuda::Handle start_ = nullptr;
  cuda::Handle stop_ = nullptr;
  bool held_ = true;
};

}  // namespace oxide::launch
