#pragma once

#include "device/driver.hpp"
#include "plan/plan.hpp"

namespace oxide::launch {

/// The first device, with its context current. Made only in a child process, whose end frees everything.
class Gpu {
 public:
  explicit Gpu(const Library& library);

  /// Sets the plan's stack and heap. The heap cannot change once a module is loaded.
  void set_limits(const Plan& plan) const;

  const Driver& driver() const { return driver_; }
  std::string name() const;
  int attribute(int which) const;
  /// 90 for sm_90.
  int level() const { return 10 * attribute(cuda::capability_major) + attribute(cuda::capability_minor); }

 private:
  Driver driver_;
  int device_ = 0;
};

}  // namespace oxide::launch
