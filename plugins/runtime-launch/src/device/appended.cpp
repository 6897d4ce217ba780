#include "device/appended.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

namespace oxide::launch {

std::vector<manifest::AppendedBuffer> appended_to(const Launch& launch,
                                                  const std::optional<manifest::Manifest>& manifest) {
  if (!manifest) return {};
  const auto kernel = std::ranges::find(manifest->kernels, launch.kernel, &manifest::Kernel::name);
  if (kernel == manifest->kernels.end()) return {};
  return kernel->appended_buffers;
}

AppendedBuffers::AppendedBuffers(const Driver& driver, const std::vector<Launch>& launches,
                                 const std::optional<manifest::Manifest>& manifest) {
  for (std::size_t i = 0; i < launches.size(); ++i) {
    for (const manifest::AppendedBuffer& buffer : appended_to(launches[i], manifest)) {
      Allocation& made = allocations_.emplace_back(Allocation{.launch = i, .size = buffer.bytes()});
      // The driver refuses a size of 0.
      driver.check(driver.allocate(&made.address, std::max<std::size_t>(made.size, 1)),
                   concat("allocate ", made.size, " bytes for the appended buffer `", buffer.name, "`"));
    }
  }
  clear(driver);
}

std::vector<cuda::Address> AppendedBuffers::addresses(std::size_t launch) const {
  std::vector<cuda::Address> found;
  for (const Allocation& each : allocations_) {
    if (each.launch == launch) found.push_back(each.address);
  }
  return found;
}

void AppendedBuffers::clear(const Driver& driver) const {
  for (const Allocation& each : allocations_) {
    if (each.size == 0) continue;
    driver.check(driver.copy_to_device(each.address, Bytes(each.size, '\0').data(), each.size),
                 "zero an appended buffer");
  }
}

std::vector<Bytes> AppendedBuffers::download(const Driver& driver) const {
  std::vector<Bytes> contents;
  for (const Allocation& each : allocations_) {
    Bytes& content = contents.emplace_back(each.size, '\0');
    if (each.size == 0) continue;
    driver.check(driver.copy_to_host(content.data(), each.address, each.size), "copy an appended buffer");
  }
  return contents;
}

}  // namespace oxide::launch
