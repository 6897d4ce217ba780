#include "device/workspace.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <oxide/support/text.hpp>

#include "device/fault.hpp"
#include "device/held_output.hpp"
#include "device/launch.hpp"

namespace oxide::launch {
namespace {

constexpr std::size_t piece_bytes = 32 << 20;

}  // namespace

Workspace::Workspace(const Gpu& gpu, const Plan& plan)
    : driver_(gpu.driver()), plan_(plan), intact_(plan.buffers.size()) {
  for (const Buffer& buffer : plan.buffers) addresses_.push_back(buffer.is_global ? 0 : allocate(buffer));
  std::vector<cuda::Address> maps;
  maps.reserve(plan.tensor_maps.size());
  for (const TensorMap& map : plan.tensor_maps) maps.push_back(place(gpu, map));
  for (const std::vector<Launch>& launches : plan.launches) {
    std::vector<Parameters>& bound = parameters_.emplace_back();
    for (const Launch& launch : launches) bound.push_back(bind(launch, maps));
  }
  // A GPU copies several times faster to pinned memory, which takes a while to get. It may be refused.
  const auto is_large = [](const Buffer& buffer) { return buffer.initial.size() > piece_bytes; };
  if (void* pinned = nullptr; !driver_.emulated() && std::ranges::any_of(plan.buffers, is_large) &&
                              driver_.allocate_pinned(&pinned, piece_bytes) == cuda::success)
    pinned_ = static_cast<char*>(pinned);
}

Workspace::Parameters Workspace::bind(const Launch& launch, const std::vector<cuda::Address>& maps) const {
  Parameters parameters;
  for (const Argument& argument : launch.arguments) {
    Bytes bytes = argument.bytes;
    for (const auto& [offset, index, is_tensor_map] : argument.relocations) {
      std::memcpy(&bytes[offset], &(is_tensor_map ? maps : addresses_)[index], sizeof(cuda::Address));
    }
    for (const manifest::Slot& slot : argument.slots)
      parameters.values.push_back(bytes.substr(slot.offset, slot.size));
  }
  for (Bytes& value : parameters.values) parameters.pointers.push_back(value.data());
  return parameters;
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

cuda::Address Workspace::place(const Gpu& gpu, const TensorMap& map) const {
  const std::string subject = concat("the tensor map `", map.name, "`");
  if (driver_.emulated()) {
    throw Error(subject + " needs a GPU: the CPU emulator does not emulate TMA",
                "run this on sm_90 or later; `oxide-pipeline pack` makes a folder to take there");
  }
  if (gpu.level() < 90)
    throw Error(concat(subject, " needs sm_90 or later, and ", gpu.name(), " is sm_", gpu.level()));
  if (driver_.encode_tensor_map == nullptr)
    throw Error(subject + " needs a driver for CUDA 12 or later", "update the driver");

  // The driver refuses a null list, even one of no strides.
  std::vector<std::uint64_t> strides = map.strides;
  strides.push_back(0);
  alignas(tensor_map_bytes) std::array<char, tensor_map_bytes> bytes{};
  driver_.check(
      driver_.encode_tensor_map(bytes.data(), map.type, map.shape.size(), addresses_[map.buffer] + map.offset,
                                map.shape.data(), strides.data(), map.box.data(), map.element_strides.data(),
                                map.interleave, map.swizzle, map.l2_promotion, map.oob_fill),
      "encode " + subject);
  cuda::Address address = 0;
  driver_.check(driver_.allocate(&address, bytes.size()), "allocate " + subject);
  driver_.check(driver_.copy_to_device(address, bytes.data(), bytes.size()), "copy " + subject);
  return address;
}

void Workspace::reset() {
  for (std::size_t i = 0; i < plan_.buffers.size(); ++i) {
    if (!intact_[i] && !plan_.buffers[i].is_global) upload(i, plan_.buffers[i].initial);
    intact_[i] = true;
  }
}

void Workspace::upload(std::size_t buffer, const Bytes& bytes) {
  intact_[buffer] = false;
  if (bytes.empty()) return;
  driver_.check(driver_.copy_to_device(addresses_[buffer], bytes.data(), bytes.size()), "copy to the device");
}

std::string_view Workspace::download(std::size_t buffer, std::size_t offset, const Program& program) {
  const std::size_t size = std::min(piece_bytes, plan_.buffers[buffer].initial.size() - offset);
  if (pinned_ == nullptr && piece_.size() < size) piece_.resize(size);
  char* to = pinned_ != nullptr ? pinned_ : piece_.data();
  driver_.check(driver_.copy_to_host(to, address_of(buffer, program) + offset, size), "copy from the device");
  return {to, size};
}

cuda::Address Workspace::address_of(std::size_t buffer, const Program& program) const {
  return plan_.buffers[buffer].is_global ? program.globals.address_of(buffer) : addresses_[buffer];
}

void Workspace::preserve(std::size_t buffer) {
  const std::size_t size = plan_.buffers[buffer].initial.size();
  if (size == 0 || plan_.buffers[buffer].is_global) return;
  copies_.emplace_back(buffer, allocate(plan_.buffers[buffer]));
  driver_.check(driver_.copy_on_device(copies_.back().second, addresses_[buffer], size, nullptr),
                "copy a buffer");
}

void Workspace::restore(const Program& program) const {
  program.globals.restore(driver_);
  program.appended.clear(driver_);
  for (const auto& [buffer, copy] : copies_) {
    driver_.check(
        driver_.copy_on_device(addresses_[buffer], copy, plan_.buffers[buffer].initial.size(), nullptr),
        "restore a buffer");
  }
}

void Workspace::run(const Program& program) {
  for (std::size_t i = 0; i < program.functions.size(); ++i) {
    HeldOutput printed(stderr);
    enqueue(program, i);
    const cuda::Result result = driver_.synchronize();
    if (result == cuda::success) continue;
    const std::string number = program.functions.size() > 1 ? concat(" (launch ", i + 1, ")") : "";
    throw fault(driver_, program, concat("`", plan_.launches[program.contestant][i].kernel, "`", number),
                result, printed.take());
  }
}

void Workspace::enqueue(const Program& program) {
  for (std::size_t i = 0; i < program.functions.size(); ++i) enqueue(program, i);
}

void Workspace::enqueue(const Program& program, std::size_t launch) {
  std::fill(intact_.begin(), intact_.end(), false);
  const Launch& planned = plan_.launches[program.contestant][launch];
  std::vector<void*> parameters = parameters_[program.contestant][launch].pointers;
  std::vector<cuda::Address> appended = program.appended.addresses(launch);
  for (cuda::Address& address : appended) parameters.push_back(&address);
  const cuda::Result result = enqueue_kernel(driver_, program.functions[launch], planned, parameters.data());
  if (result != cuda::success)
    throw fault(driver_, program, "the launch of `" + planned.kernel + "`", result);
}

void Workspace::wait(const Program& program, const std::string& what) const {
  if (const cuda::Result result = driver_.synchronize(); result != cuda::success)
    throw fault(driver_, program, what, result);
}

}  // namespace oxide::launch
