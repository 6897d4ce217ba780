#pragma once

#include <optional>
#include <oxide/manifest.hpp>
#include <vector>

#include "device/driver.hpp"
#include "plan/plan.hpp"

namespace oxide::launch {

/// The buffers that passes appended to the kernel of `launch`, in one contestant's code.
std::vector<manifest::AppendedBuffer> appended_to(const Launch& launch,
                                                  const std::optional<manifest::Manifest>& manifest);

/// Those buffers on the device. Each launch has its own. Every function throws oxide::Error.
class AppendedBuffers {
 public:
  AppendedBuffers() = default;
  /// They start as zeros.
  AppendedBuffers(const Driver& driver, const std::vector<Launch>& launches,
                  const std::optional<manifest::Manifest>& manifest);

  /// In the order of the kernel's parameters.
  std::vector<cuda::Address> addresses(std::size_t launch) const;
  void clear(const Driver& driver) const;
  /// Launch after launch.
  std::vector<Bytes> download(const Driver& driver) const;

 private:
  struct Allocation {
    std::size_t launch = 0;
    cuda::Address address = 0;
    std::size_t size = 0;
  };

  std::vector<Allocation> allocations_;
};

}  // namespace oxide::launch
