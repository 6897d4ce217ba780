// One launch, and the host threads that run it.
#pragma once

#include <deque>
#include <mutex>

#include "machine/code.hpp"
#include "machine/memory.hpp"

namespace oxide::emulator {

/// Ends the launch.
struct Stop : std::exception {
  explicit Stop(Fault fault) : fault(std::move(fault)) {}
  Fault fault;
};

inline std::uint64_t volume(const Extent& extent) {
  return std::uint64_t{extent[0]} * extent[1] * extent[2];
}

/// The position of the `index`th element of `extent`, where x varies fastest.
inline Extent position_in(const Extent& extent, std::uint64_t index) {
  return {static_cast<std::uint32_t>(index % extent[0]),
          static_cast<std::uint32_t>(index / extent[0] % extent[1]),
          static_cast<std::uint32_t>(index / extent[0] / extent[1])};
}

class Grid {
 public:
  Grid(const Kernel& kernel, const Launch& launch, Memory::State& memory);
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;
  ~Grid();

  Outcome run();

  const Entry& entry() const { return kernel.code->entry; }
  std::optional<std::uint64_t> next_cluster();
  /// Why the launch should end now, if it should.
  std::optional<Fault> poll() const;
  void print(std::string_view text);

  const Kernel& kernel;
  const Launch& launch;
  Memory::State& memory;
  const Extent cluster_size;
  const Extent clusters;
  const std::uint64_t shared_bytes;
  const std::uint64_t id;
  std::vector<std::byte> parameters;
  std::uint64_t workspace = 0;  ///< For the barrier of a cooperative launch.
  std::atomic<std::uint64_t> host_bytes = 0;

 private:
  void work() noexcept;
  void record(Fault fault);

  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<std::uint64_t> next_cluster_ = 0;
  std::atomic<std::uint64_t> thread_instructions_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  std::optional<Fault> fault_;
};

/// Counts host memory against the launch's limit while it lives.
class Reservation {
 public:
  explicit Reservation(Grid& grid) : grid_(grid) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { grid_.host_bytes -= bytes_; }

  void add(std::uint64_t bytes) {
    bytes_ += bytes;
    if (grid_.host_bytes.fetch_add(bytes) + bytes > host_memory_limit()) throw std::bad_alloc();
  }

 private:
  Grid& grid_;
  std::uint64_t bytes_ = 0;
};

/// One executed call, shared by the lanes that made it together.
struct Frame {
  const Code* code = nullptr;
  std::unique_ptr<Row[]> registers;
  Frame* caller = nullptr;
  const Call* call = nullptr;
  std::uint32_t return_step = 0;
  std::uint32_t depth = 0;
  LaneMask lanes = 0;      ///< Those that have not left it.
  std::uint32_t base = 0;  ///< The local address of its variables.
  std::uint64_t stack_used = 0;
  std::array<std::uint32_t, warp_size> caller_tops{};

  std::uint32_t end() const { return base + static_cast<std::uint32_t>(code->frame_bytes); }
};

/// What belongs to one host thread.
class Worker {
 public:
  explicit Worker(Grid& grid) : grid(grid), reservation_(grid) {}

  /// Runs clusters until none is left. Throws Stop.
  void run();

  Frame& new_frame(const Code& code);
  void recycle(Frame& frame) { spare_frames_[frame.code].push_back(&frame); }
  /// The allocation that `instruction` last reached, or an empty one.
  Allocation& recent_allocation(const Instruction* instruction);

  Grid& grid;
  std::uint64_t thread_instructions = 0;

 private:
  Reservation reservation_;
  std::deque<Frame> frames_;
  std::unordered_map<const Code*, std::vector<Frame*>> spare_frames_;
  std::array<Allocation, 256> recent_allocations_{};
  std::uint64_t memory_epoch_ = 0;
};

}  // namespace oxide::emulator
