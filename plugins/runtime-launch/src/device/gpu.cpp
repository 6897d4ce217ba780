#include "device/gpu.hpp"

#include <array>
#include <oxide/support/text.hpp>

#include "device/child.hpp"

namespace oxide::launch {

Gpu::Gpu(const Library& library) : driver_(library) {
  cuda::Handle context = nullptr;
  driver_.check(driver_.get_device(&device_, 0), "find a GPU");
  driver_.check(driver_.retain_context(&context, device_), "create a CUDA context");
  driver_.check(driver_.set_context(context), "use the CUDA context");
}

std::string Gpu::name() const {
  std::array<char, 256> text{};
  driver_.check(driver_.device_name(text.data(), text.size() - 1, device_), "read the GPU's name");
  return text.data();
}

int Gpu::attribute(int which) const {
  int value = 0;
  driver_.check(driver_.device_attribute(&value, which, device_), "query the GPU");
  return value;
}

measurements::Device probe_device(const Library& library) {
  const Reply reply = in_child([&] {
    const Gpu gpu(library);
    return Reply{gpu.name(), concat("sm_", gpu.level()), gpu.driver().version()};
  });
  return {library.emulated ? "cpu" : "gpu", reply[0], reply[1], reply[2]};
}

}  // namespace oxide::launch
