#pragma once

#include "device/gpu.hpp"

namespace oxide::launch {

/// Decides what the GPU's L2 cache holds, by reading memory. Reads leave no dirty lines, whose writing back
/// the next kernel would pay for. All work goes to the default stream. Every function throws oxide::Error.
class L2Cache {
 public:
  explicit L2Cache(const Gpu& gpu);

  /// Must come before evict().
  void allocate_filler();
  /// Queues reads that push out all else.
  void evict() const { load(filler_, filler_bytes_); }
  /// Queues reads of that memory.
  void load(cuda::Address address, std::uint64_t size) const;

 private:
  const Driver& driver_;
  cuda::Handle reader_ = nullptr;
  cuda::Address sink_ = 0;
  cuda::Address filler_ = 0;
  std::uint64_t filler_bytes_;
};

}  // namespace oxide::launch
