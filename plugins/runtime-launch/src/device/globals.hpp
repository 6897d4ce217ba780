#pragma once

#include <map>

#include "device/driver.hpp"
#include "plan/plan.hpp"

namespace oxide::launch {

/// The buffers of a plan that are one module's statics. Every function throws oxide::Error.
class Globals {
 public:
  Globals() = default;
  /// Finds them, and gives them the plan's content.
  Globals(const Driver& driver, cuda::Handle module, const std::string& contestant,
          const std::optional<manifest::Manifest>& manifest, const Plan& plan);

  cuda::Address address_of(std::size_t buffer) const { return variables_.at(buffer).address; }
  /// Queues copies that put back what they held at first.
  void restore(const Driver& driver) const;

 private:
  struct Variable {
    cuda::Address address = 0;
    cuda::Address copy = 0;
    std::size_t size = 0;
  };

  std::map<std::size_t, Variable> variables_;
};

}  // namespace oxide::launch
