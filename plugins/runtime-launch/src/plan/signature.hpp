#pragma once

#include <oxide/manifest.hpp>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

namespace oxide::launch {

/// The kernel that `name` names, on which the manifests of all `inputs` that have one must agree.
manifest::Kernel find_kernel(const std::vector<Artifact>& inputs, Value name);

/// As in Rust: `fn scale(data: &mut [f32], by: f32)`.
std::string print_signature(const manifest::Kernel& kernel);

}  // namespace oxide::launch
