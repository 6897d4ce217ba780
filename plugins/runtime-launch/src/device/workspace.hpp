#pragma once

#include <vector>

#include "device/gpu.hpp"
#include "device/module.hpp"
#include "plan/plan.hpp"

namespace oxide::launch {

/// A plan's buffers on the device, and its arguments pointing at them. All
/// work goes to the default stream. Every function throws oxide::Error.
class Workspace {
 public:
  Workspace(const Gpu& gpu, const Plan& plan);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// Gives their initial content to the buffers that may have lost it.
  void reset();
  /// Spares reset() a buffer that was seen to hold its initial content.
  void mark_intact(std::size_t buffer) { intact_[buffer] = true; }

  void upload(std::size_t buffer, const Bytes& bytes);
  /// The next piece of a buffer, from `offset`. It is valid until the next call.
  std::string_view download(std::size_t buffer, std::size_t offset, const Program& program);
  cuda::Address address_of(std::size_t buffer, const Program& program) const;

  /// Keeps a copy of what the buffer holds now, which restore() puts back.
  void preserve(std::size_t buffer);
  /// Also the program's statics and appended buffers.
  void restore(const Program& program) const;

  /// Waits after each launch, so that a fault names its kernel.
  void run(const Program& program);
  /// Queues every launch without waiting.
  void enqueue(const Program& program);
  /// `what` is the subject of the error message.
  void wait(const Program& program, const std::string& what) const;

 private:
  struct Parameters {
    std::vector<Bytes> values;
    std::vector<void*> pointers;  ///< Into `values`, one for each slot.
  };

  Parameters bind(const Launch& launch, const std::vector<cuda::Address>& maps) const;
  cuda::Address allocate(const Buffer& buffer) const;
  cuda::Address place(const Gpu& gpu, const TensorMap& map) const;
  void enqueue(const Program& program, std::size_t launch);

  const Driver& driver_;
  const Plan& plan_;
  std::vector<cuda::Address> addresses_;
  std::vector<std::pair<std::size_t, cuda::Address>> copies_;
  std::vector<std::vector<Parameters>> parameters_;  ///< For each launch of each contestant.
  std::vector<bool> intact_;
  char* pinned_ = nullptr;
  Bytes piece_;
};

}  // namespace oxide::launch
