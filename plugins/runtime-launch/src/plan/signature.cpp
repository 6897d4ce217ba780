#include "plan/signature.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

#include "data/encode.hpp"

namespace oxide::launch {
namespace {

bool same_parameter(const manifest::Parameter& a, const manifest::Parameter& b) {
  const auto same_slot = [](const manifest::Slot& x, const manifest::Slot& y) {
    return x.offset == y.offset && x.size == y.size;
  };
  return a.name == b.name && same_layout(a.type, b.type) && a.type.writable == b.type.writable &&
         std::ranges::equal(a.slots, b.slots, same_slot);
}

manifest::Kernel kernel_of(const Artifact& input, Value name) {
  const std::vector<manifest::Kernel> kernels = manifest::read(input.manifest).kernels;
  const auto kernel = std::ranges::find(kernels, name.text(), &manifest::Kernel::name);
  if (kernel == kernels.end()) {
    throw ConfigError(name, concat("`", input.label, "` has no kernel `", name.text(), "`"),
                      suggest(name.text(), names_of(kernels), "kernels"));
  }
  return *kernel;
}

}  // namespace

std::vector<manifest::Kernel> find_kernels(const std::vector<Artifact>& inputs, Value name) {
  std::vector<manifest::Kernel> found;
  std::string found_in;
  for (const Artifact& input : inputs) {
    if (input.manifest.empty()) continue;
    const manifest::Kernel kernel = kernel_of(input, name);
    if (found.empty()) {
      found_in = input.label;
    } else if (!std::ranges::equal(found[0].parameters, kernel.parameters, same_parameter)) {
      throw ConfigError(name,
                        concat("the contestants disagree on the parameters of `", kernel.name,
                               "`, or on their layout\n  ", found_in, ": ", print_signature(found[0]), "\n  ",
                               input.label, ": ", print_signature(kernel)),
                        "give them one signature, or launch them in separate stages");
    }
    found.push_back(kernel);
  }
  if (found.empty()) {
    throw ConfigError(
        name,
        concat("no contestant has a kernel manifest, so the signature of `", name.text(), "` is unknown"),
        "add one compiled from Rust to `from`, or give this one a manifest");
  }
  return found;
}

bool has_kernel(const Artifact& input, const std::string& name) {
  return !input.manifest.empty() &&
         std::ranges::count(manifest::read(input.manifest).kernels, name, &manifest::Kernel::name) > 0;
}

std::string print_signature(const manifest::Kernel& kernel) {
  std::vector<std::string> parameters;
  parameters.reserve(kernel.parameters.size());
  for (const manifest::Parameter& parameter : kernel.parameters) {
    parameters.push_back(parameter.name + ": " + parameter.type.name);
  }
  return concat("fn ", kernel.name, "(", join(parameters, ", "), ")");
}

}  // namespace oxide::launch
