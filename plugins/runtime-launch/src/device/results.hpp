#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "plan/plan.hpp"

namespace oxide::launch {

/// What each contestant left in each buffer, in memory that processes forked later share. Equal content is
/// stored once, so views of it start at one address.
class Results {
 public:
  /// Only reserves addresses. Throws oxide::Error.
  explicit Results(const Plan& plan);

  /// Gives the piece of a buffer that starts at an offset: at least a byte.
  using Reader = std::function<std::string_view(std::size_t offset)>;
  void keep(std::size_t contestant, std::size_t buffer, const Reader& read);

  /// After keep(). It is a view of the buffer's initial content if it equals that.
  std::string_view content(std::size_t contestant, std::size_t buffer) const;
  bool changed(std::size_t contestant, std::size_t buffer) const;

 private:
  /// The start of a mapping, whose rest is room for the content.
  struct alignas(64) Slot {
    const char* content = nullptr;
    char* room() { return reinterpret_cast<char*>(this + 1); }
  };
  struct Unmap {
    std::size_t size;
    void operator()(Slot* slot) const;
  };

  Slot& slot(std::size_t contestant, std::size_t buffer) const {
    return *slots_[(contestant * plan_.buffers.size()) + buffer];
  }

  const Plan& plan_;
  std::vector<std::unique_ptr<Slot, Unmap>> slots_;
};

}  // namespace oxide::launch
