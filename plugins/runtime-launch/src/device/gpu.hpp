#pragma once

#include <oxide/measurements.hpp>

#include "device/driver.hpp"
#include "plan/plan.hpp"

namespace oxide::launch {

/// The first device, with its context current. Made only in a child process, whose end frees everything.
class Gpu {
 public:
  explicit Gpu(const Library& library);
  /// With the plan's stack and heap. The heap cannot change once a module is loaded.
  Gpu(const Library& library, const Plan& plan);

  const Driver& driver() const { return driver_; }
  std::string name() const;
  int attribute(int which) const;
  /// 90 for sm_90.
  int level() const { return 10 * attribute(cuda::capability_major) + attribute(cuda::capability_minor); }

 private:
  Driver driver_;
  int device_ = 0;
};

/// Asks in a child process. Throws oxide::Error if the driver does not work.
measurements::Device probe_device(const Library& library);

}  // namespace oxide::launch
