#pragma once

#include <oxide/manifest.hpp>
#include <string>
#include <string_view>

namespace oxide::manifest {

/// Starts each line of hints.
constexpr std::string_view hint_prefix = "// oxide-load: ";

/// The loading hints that let a host check its arguments and find statics. docs/manifest.md lists them.
std::string interface_hints(const Manifest& manifest);

}  // namespace oxide::manifest
