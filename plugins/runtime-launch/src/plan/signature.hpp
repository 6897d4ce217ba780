#pragma once

#include <oxide/manifest.hpp>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

namespace oxide::launch {

/// The kernel that `name` names, from each of `inputs` that has a manifest: at least one. Their parameters
/// agree.
std::vector<manifest::Kernel> find_kernels(const std::vector<Artifact>& inputs, Value name);

/// Whether it has a manifest, with that kernel.
bool has_kernel(const Artifact& input, const std::string& name);

/// As in Rust: `fn scale(data: &mut [f32], by: f32)`.
std::string print_signature(const manifest::Kernel& kernel);

}  // namespace oxide::launch
