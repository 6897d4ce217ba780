// A contestant's code: loading it, and saying why that failed. Every function throws
// oxide::Error.
#pragma once

#include <optional>
#include <oxide/manifest.hpp>
#include <string>

#include "device/gpu.hpp"

namespace oxide::launch {

struct Code {
  std::string label;
  bool is_ptx = false;
  std::string image;
  std::optional<manifest::Manifest> manifest;
};

Code read_code(const Artifact& artifact);

/// The first operand of a PTX directive such as `.target`, or "".
std::string directive(const std::string& ptx, std::string_view name);

cuda::Handle load_module(const Gpu& gpu, const Code& code);

}  // namespace oxide::launch
