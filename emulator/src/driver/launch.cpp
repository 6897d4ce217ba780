// Launching a kernel, which runs before the call returns.
#include <cstdio>
#include <cstring>

#include "driver/api.hpp"
#include "driver/geometry.hpp"
#include "driver/interrupt.hpp"

namespace oxide::emulator::driver {
namespace {

Result result_of(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::illegal_address:
    case Fault::Kind::stack_overflow: return Result::illegal_address;
    case Fault::Kind::misaligned_address: return Result::misaligned_address;
    case Fault::Kind::illegal_instruction: return Result::illegal_instruction;
    case Fault::Kind::invalid_call: return Result::invalid_pc;
    case Fault::Kind::assertion: return Result::assertion;
    // A GPU would hang until its watchdog fired.
    case Fault::Kind::deadlock:
    case Fault::Kind::timeout: return Result::launch_timeout;
    case Fault::Kind::out_of_host_memory: return Result::out_of_memory;
    case Fault::Kind::trap:
    case Fault::Kind::race:
    case Fault::Kind::interrupted: break;
  }
  return Result::launch_failed;
}

/// The parameters as one buffer, from the `extra` of cuLaunchKernel.
std::span<const std::byte> buffer_in(void** extra) {
  const std::byte* buffer = nullptr;
  const Size* size = nullptr;
  for (; reinterpret_cast<std::uintptr_t>(extra[0]) != cuda::extra_end; extra += 2) {
    switch (reinterpret_cast<std::uintptr_t>(extra[0])) {
      case cuda::extra_buffer_pointer: buffer = static_cast<const std::byte*>(extra[1]); break;
      case cuda::extra_buffer_size: size = static_cast<const Size*>(extra[1]); break;
      default: throw Failure{Result::invalid_value};
    }
  }
  if (buffer == nullptr) return {};
  return {buffer, given(size)};
}

std::vector<std::byte> gather_parameters(const Function& function, void** parameters, void** extra) {
  const Kernel& kernel = *function.kernel;
  require(parameters == nullptr || extra == nullptr);
  std::vector<std::byte> bytes(kernel.parameter_bytes);
  const std::span<const std::byte> buffer =
      extra != nullptr ? buffer_in(extra) : std::span<const std::byte>();
  for (Size index = 0; index < kernel.parameters.size(); ++index) {
    const auto [offset, size] = kernel.parameters[index];
    const void* value = nullptr;
    if (parameters != nullptr) value = parameters[index];
    if (!buffer.empty() && offset + size <= buffer.size()) value = buffer.data() + offset;
    if (value == nullptr)
      refuse(function, Result::invalid_value, "parameter " + std::to_string(index) + " is missing");
    std::memcpy(bytes.data() + offset, value, size);
  }
  return bytes;
}

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

struct Job {
  Context* context;
  const Kernel* kernel;
  Launch launch;
  std::vector<std::byte> parameters;
  std::vector<Handle> events;  ///< To record once it has run.
};

Job prepare(Device& device, const LaunchConfig& config, Handle handle, void** parameters, void** extra) {
  Context& context = *device.stream(config.stream).context;
  const Function& function = device.function(handle);
  require(function.context == &context, Result::invalid_handle);
  if (!function.kernel->unsupported.empty())
    refuse(function, Result::not_supported, function.kernel->unsupported);

  Job job{&context, function.kernel, geometry_of(config, function)};
  validate(job.launch, function);
  job.parameters = gather_parameters(function, parameters, extra);
  job.launch.stack_bytes = context.limits.at(cuda::limit_stack_size);
  job.launch.heap_bytes = context.limits.at(cuda::limit_malloc_heap_size);
  job.launch.host_threads = context.settings.threads;
  job.launch.check_races = context.settings.check_races;
  job.launch.timeout = context.settings.timeout;
  job.launch.interrupt = &context.interrupt;
  job.launch.print = print;
  for (const LaunchAttribute& attribute : attributes_of(config)) {
    if (attribute.id != cuda::launch_programmatic_event &&
        attribute.id != cuda::launch_launch_completion_event)
      continue;
    device.event(attribute.value.event);
    job.events.push_back(attribute.value.event);
  }
  return job;
}

std::optional<Fault> execute(const LaunchConfig& config, Handle function, void** parameters, void** extra) {
  const std::lock_guard running(device().kernel_mutex);
  Job job = locked([&](Device& device) { return prepare(device, config, function, parameters, extra); });
  // Only a holder of kernel_mutex sets the fault or destroys the context.
  if (!job.context->healthy()) return std::nullopt;
  job.launch.parameters = job.parameters;

  const InterruptWatch watch(job.context->interrupt);
  Outcome outcome = run(*job.kernel, job.launch, job.context->memory);
  locked([&](Device& device) {
    job.context->interrupt = job.context->closing;
    if (outcome.fault) job.context->fault = result_of(outcome.fault->kind);
    for (const Handle event : job.events) {
      if (device.events.contains(event)) device.event(event).recorded = std::chrono::steady_clock::now();
    }
  });
  return std::move(outcome.fault);
}

}  // namespace

Result cuLaunchKernelEx(const LaunchConfig* config, Handle function, void** parameters, void** extra) {
  return guarded([&] {
    if (const std::optional<Fault> fault = execute(given(config), function, parameters, extra))
      report(fault->message);
  });
}

Result cuLaunchKernel(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                      unsigned block_y, unsigned block_z, unsigned shared_bytes, Handle stream,
                      void** parameters, void** extra) {
  const LaunchConfig config{{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream};
  return cuLaunchKernelEx(&config, function, parameters, extra);
}

Result cuLaunchCooperativeKernel(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                 Handle stream, void** parameters) {
  LaunchAttribute cooperative{cuda::launch_cooperative, {.cooperative = 1}};
  const LaunchConfig config{
      {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream, &cooperative, 1};
  return cuLaunchKernelEx(&config, function, parameters, nullptr);
}

}  // namespace oxide::emulator::driver
