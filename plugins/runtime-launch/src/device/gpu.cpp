#include "device/gpu.hpp"

#include <array>
#include <oxide/support/text.hpp>

namespace oxide::launch {

Gpu::Gpu(const Library& library) : driver_(library) {
  cuda::Handle context = nullptr;
  driver_.check(driver_.get_device(&device_, 0), "find a GPU");
  driver_.check(driver_.retain_context(&context, device_), "create a CUDA context");
  driver_.check(driver_.set_context(context), "use the CUDA context");
}

void Gpu::set_limits(const Plan& plan) const {
  if (plan.stack_bytes != 0) {
    driver_.check(driver_.set_limit(cuda::limit_stack_size, plan.stack_bytes),
                  concat("give each thread a stack of ", plan.stack_bytes, " bytes (`stack_bytes`)"));
  }
  if (plan.heap_bytes != 0) {
    driver_.check(driver_.set_limit(cuda::limit_heap_size, plan.heap_bytes),
                  concat("make a device heap of ", plan.heap_bytes, " bytes (`heap_bytes`)"));
  }
  if (plan.print_bytes != 0) {
    driver_.check(driver_.set_limit(cuda::limit_print_size, plan.print_bytes),
                  concat("make a print buffer of ", plan.print_bytes, " bytes (`print_bytes`)"));
  }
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

}  // namespace oxide::launch
