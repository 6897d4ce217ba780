#include "device/workspace.hpp"

#include <algorithm>
#include <cstring>
#include <oxide/support/text.hpp>

#include "device/error_output.hpp"
#include "device/fault.hpp"

namespace oxide::launch {

Workspace::Workspace(const Gpu& gpu, const Plan& plan)
    : driver_(gpu.driver()), plan_(plan), parameters_(plan.launches.size()) {
  for (const Buffer& buffer : plan.buffers) {
    addresses_.push_back(allocate(buffer));
    upload(addresses_.size() - 1, buffer.initial);
  }
  for (std::size_t i = 0; i < plan.launches.size(); ++i) {
    auto& [values, pointers] = parameters_[i];
    for (const Argument& argument : plan.launches[i].arguments) {
      Bytes bytes = argument.bytes;
      for (const auto& [offset, buffer] : argument.relocations) {
        std::memcpy(&bytes[offset], &addresses_[buffer], sizeof(cuda::Address));
      }
      for (const manifest::Slot& slot : argument.slots)
        values.push_back(bytes.substr(slot.offset, slot.size));
    }
    for (Bytes& value : values) pointers.push_back(value.data());
  }
}

cuda::Address Workspace::allocate(const Buffer& buffer) const {
  // The driver aligns to 256 bytes, and refuses a size of 0. An empty slice needs a pointer all the same.
  const std::uint64_t align = std::max<std::uint64_t>(buffer.element.align, 1);
  const std::size_t size = std::max<std::size_t>(buffer.initial.size(), 1) + (align > 256 ? align : 0);
  cuda::Address address = 0;
  driver_.check(driver_.allocate(&address, size),
                concat("allocate ", size, " bytes for `", buffer.name, "`"));
  return (address + align - 1) / align * align;
}

void Workspace::upload(std::size_t buffer, const Bytes& bytes) const {
  if (bytes.empty()) return;
  driver_.check(driver_.copy_to_device(addresses_[buffer], bytes.data(), bytes.size()), "copy to the device");
}

Bytes Workspace::download(std::size_t buffer) const {
  Bytes bytes(plan_.buffers[buffer].initial.size(), '\0');
  if (!bytes.empty())
    driver_.check(driver_.copy_to_host(bytes.data(), addresses_[buffer], bytes.size()),
                  "copy from the device");
  return bytes;
}

void Workspace::preserve(std::size_t buffer) {
  const std::size_t size = plan_.buffers[buffer].initial.size();
  if (size == 0) return;
  copies_.emplace_back(buffer, allocate(plan_.buffers[buffer]));
  driver_.check(driver_.copy_on_device(copies_.back().second, addresses_[buffer], size, nullptr),
                "copy a buffer");
}

void Workspace::restore() const {
  for (const auto& [buffer, copy] : copies_) {
    driver_.check(
        driver_.copy_on_device(addresses_[buffer], copy, plan_.buffers[buffer].initial.size(), nullptr),
        "restore a buffer");
  }
}

void Workspace::run(const Program& program) {
  for (std::size_t i = 0; i < program.functions.size(); ++i) {
    HeldErrorOutput printed;
    enqueue(program, i);
    const cuda::Result result = driver_.synchronize();
    if (result == cuda::success) continue;
    const std::string number = program.functions.size() > 1 ? concat(" (launch ", i + 1, ")") : "";
    throw fault(driver_, program, concat("`", plan_.launches[i].kernel, "`", number), result, printed.take());
  }
}

void Workspace::enqueue(const Program& program) {
  for (std::size_t i = 0; i < program.functions.size(); ++i) enqueue(program, i);
}

void Workspace::enqueue(const Program& program, std::size_t launch) {
  const auto& [grid, block, shared_bytes] = plan_.launches[launch].geometry;
  const cuda::Result result =
      driver_.launch(program.functions[launch], grid[0], grid[1], grid[2], block[0], block[1], block[2],
                     shared_bytes, nullptr, parameters_[launch].pointers.data(), nullptr);
  if (result != cuda::success)
    throw fault(driver_, program, "the launch of `" + plan_.launches[launch].kernel + "`", result);
}

void Workspace::wait(const Program& program, const std::string& what) const {
  if (const cuda::Result result = driver_.synchronize(); result != cuda::success)
    throw fault(driver_, program, what, result);
}

}  // namespace oxide::launch
