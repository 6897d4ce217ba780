// What the parts of `std` ask of an operating system, in a user's words.
#pragma once

#include <string_view>

namespace oxide::mir {

struct StdService {
  std::string_view module;
  std::string_view what;
  std::string_view help;
  /// It only comes along with another service, as the text of an I/O error does.
  bool incidental = false;
};

/// For a function of `std`, named as Rust prints it; or null.
const StdService* find_std_service(std::string_view function);

}  // namespace oxide::mir
