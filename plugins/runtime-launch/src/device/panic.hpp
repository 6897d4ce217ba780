// Reads the report of a kernel built with `panic: report`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace oxide::launch {

struct Panic {
  std::string place;   ///< "src/lib.rs:12"
  std::string block;   ///< "1, 0, 0"
  std::string thread;  ///< The same.
  std::string message;
};

/// Finds it in what the driver printed for a failed assertion.
std::optional<Panic> find_panic(std::string_view printed);

}  // namespace oxide::launch
