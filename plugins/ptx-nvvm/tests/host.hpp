#pragma once

#include <cstdint>
#include <memory>
#include <string>

struct LLVMOrcOpaqueLLJIT;

namespace oxide::ptx_nvvm {

/// A module compiled for this CPU. The C library stands in for libdevice.
class HostProgram {
 public:
  enum class Route : std::uint8_t {
    direct,
    rewritten,  ///< Through everything that ptx-nvvm does, and read back from its text.
  };
  using Entry = void (*)(const void* a, const void* b, const void* c, void* out);

  HostProgram(const std::string& text, Route route);

  /// The module's function `@test`.
  Entry entry() const { return entry_; }

 private:
  std::shared_ptr<LLVMOrcOpaqueLLJIT> jit_;
  Entry entry_ = nullptr;
};

}  // namespace oxide::ptx_nvvm
