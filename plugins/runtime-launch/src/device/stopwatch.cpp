#include "device/stopwatch.hpp"

#include <atomic>
#include <chrono>
#include <cmath>
#include <thread>

namespace oxide::launch {
namespace {

/// Holds the stream while work is queued behind it, so that the GPU never waits for the host between the
/// events.
struct Gate {
  std::atomic<bool> open = false;
  std::atomic<bool> gave_up = false;

  // It gives up in the end, since queueing itself waits under CUDA_LAUNCH_BLOCKING or when the queue is full.
  static void hold(void* self) {
    auto& gate = *static_cast<Gate*>(self);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
    while (!gate.open && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    gate.gave_up = !gate.open;
  }
};

}  // namespace

Stopwatch::Stopwatch(const Gpu& gpu, const Plan& plan, Workspace& workspace)
    : driver_(gpu.driver()), plan_(plan), workspace_(workspace), cache_(gpu) {
  if (plan.sampling.cold) cache_.allocate_filler();
  driver_.check(driver_.create_event(&start_, 0), "create an event");
  driver_.check(driver_.create_event(&stop_, 0), "create an event");
}

void Stopwatch::prepare_cache(const Program& program) const {
  if (plan_.sampling.cold) return cache_.evict();
  for (std::size_t i = 0; i < plan_.buffers.size(); ++i) {
    if (const std::size_t size = plan_.buffers[i].initial.size(); size > 0)
      cache_.load(workspace_.address_of(i, program), size);
  }
}

void Stopwatch::rehearse(const Program& program) {
  workspace_.restore(program);
  prepare_cache(program);
  workspace_.run(program);
}

double Stopwatch::measure(const Program& program) {
  static Gate gate;  // The driver's thread may still read it after an error here.
  gate.open = false;
  workspace_.restore(program);
  driver_.check(driver_.launch_host_function(nullptr, Gate::hold, &gate), "hold the stream");
  prepare_cache(program);
  driver_.check(driver_.record_event(start_, nullptr), "record an event");
  workspace_.enqueue(program);
  const cuda::Result recorded = driver_.record_event(stop_, nullptr);
  gate.open = true;
  workspace_.wait(program, "the kernel");
  driver_.check(recorded, "record an event");
  held_ = !gate.gave_up;
  float milliseconds = 0;
  driver_.check(driver_.elapsed_time(&milliseconds, start_, stop_), "read the time");
  return std::round(milliseconds * 1e6) / 1e3;
}

}  // namespace oxide::launch
