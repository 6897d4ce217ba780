#pragma once

// What a loader needs from the manifest. PTX carries it too, since it is often loaded without one.

#include <algorithm>
#include <cstdint>
#include <oxide/interface_hints.hpp>
#include <oxide/manifest.hpp>
#include <oxide/support/text.hpp>
#include <string>

namespace oxide::manifest {

/// The most stack that a GPU gives a thread.
constexpr unsigned most_stack_bytes = 512 * 1024;

/// The stack limit that the kernel calls for, or 0 if ptxas can size its stack.
inline unsigned stack_bytes(const Kernel& kernel) {
  constexpr unsigned for_recursion = 16 * 1024;
  if (!kernel.dynamic_stack) return 0;
  return for_recursion + std::min<std::uint64_t>(kernel.frame_bytes, most_stack_bytes - for_recursion);
}

/// The comments that end a module's PTX.
inline std::string load_hints(const Manifest& manifest) {
  std::string hints = manifest.unoptimized ? concat(hint_prefix, "unoptimized\n") : "";
  for (const Kernel& kernel : manifest.kernels) {
    if (const unsigned bytes = stack_bytes(kernel))
      hints += concat(hint_prefix, "stack ", kernel.name, " ", bytes, "\n");
  }
  hints += interface_hints(manifest);
  return hints.empty() ? "" : "\n" + hints;
}

}  // namespace oxide::manifest
