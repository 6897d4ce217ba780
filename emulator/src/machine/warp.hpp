// Up to 32 threads. Each has its own frame and step; those that agree on both run together.
#pragma once

#include "isa/lanewise.hpp"
#include "machine/block.hpp"

namespace oxide::emulator {

constexpr LaneMask all_lanes = ~LaneMask{0};

inline unsigned first_lane(LaneMask mask) {
  return static_cast<unsigned>(std::countr_zero(mask));
}

/// Like for_each_lane, with a second copy of `body` that is faster for a full warp.
template <class Body>
[[gnu::always_inline]] inline void for_each_lane_unrolled(LaneMask mask, Body body) {
  if (mask != all_lanes) return for_each_lane(mask, body);
  for (unsigned lane = 0; lane < warp_size; ++lane) body(lane);
}

/// The lanes of `mask` for which `test` holds.
template <class Test>
LaneMask lanes_where(LaneMask mask, Test test) {
  LaneMask found = 0;
  for_each_lane(mask, [&](unsigned lane) { found |= LaneMask{test(lane)} << lane; });
  return found;
}

/// The lanes that met at a collective, perhaps at several instructions, and what each brought.
struct Meeting {
  LaneMask lanes;
  const Row& offers;
};
/// Finishes a collective for those of its lanes that are at one instruction.
using Finish = void (*)(const Instruction&, Lanes&, const Meeting&);

struct Request {
  Space space;
  std::uint32_t bytes;  ///< A power of two, and the alignment too.
  Access access;
};
using Pointers = std::array<std::byte*, warp_size>;

class Warp {
 public:
  Warp(Block& block, std::uint32_t index);

  LaneMask live() const { return live_; }
  /// Live, and not waiting.
  LaneMask ready() const { return ready_; }
  /// Waiting for other lanes of this warp.
  LaneMask meeting() const { return meeting_; }
  const Code& code() const { return *frame_->code; }
  std::uint32_t thread_in_block(unsigned lane) const { return index * warp_size + lane; }
  /// As the race detector numbers them.
  std::uint32_t first_thread() const {
    return (block.rank * block.cluster.warps_per_block + index) * warp_size;
  }
  /// Counts the steps that it has run.
  std::uint64_t clock() const { return clock_; }

  // Scheduling: warp.cpp. A handler that moves or holds lanes must end its basic block.

  /// Runs until no lane is ready, or the turn is used up. Throws Stop.
  void run_turn();
  bool used_whole_turn() const { return clock_ >= turn_end_; }
  bool is_spinning() const { return used_whole_turn() && has_polled_; }
  /// The running lanes may be waiting for another thread, so their turn ends sooner.
  void note_poll();
  /// Counts a slow step as that many more, so that a loop of them still sees a timeout soon.
  void spend(std::uint64_t steps) { turn_end_ -= std::min(turn_end_, steps); }
  void jump(LaneMask lanes, std::uint32_t step);
  void hold(LaneMask lanes) { ready_ &= ~lanes; }
  void wake(LaneMask lanes) { ready_ |= lanes; }
  void exit(LaneMask lanes);
  /// Each lane waits for the live lanes of its `members` to come with the same members, `finish` and mode.
  void meet(const Instruction& instruction, Lanes& lanes, const Row& members, const Row& offers,
            Finish finish);

  // The stack: calls.cpp.

  void call(LaneMask lanes, const Code& callee, const Call& call);
  void return_from_call(LaneMask lanes);
  std::uint32_t stack_top(unsigned lane) const { return tops_[lane]; }
  std::uint32_t allocate_on_stack(unsigned lane, std::uint64_t bytes, std::uint64_t alignment);
  void restore_stack(unsigned lane, std::uint64_t top);

  // Checked memory: access.cpp. Pointers hold until the stack grows.

  /// Where the bytes at `base + offset` are on the host, for each lane.
  void locate(Request request, LaneMask lanes, const Row& base, std::int64_t offset, Pointers& pointers);
  std::byte* locate(Request request, unsigned lane, std::uint64_t address);
  void fence(LaneMask lanes) const;

  // Faults: reports.cpp. Each throws Stop.

  /// In the running step.
  [[noreturn]] void fail(Fault::Kind kind, unsigned lane, const std::string& what) const;
  /// Between turns.
  [[noreturn]] void fail_parked(Fault::Kind kind, const std::string& what) const;
  [[noreturn]] void report_failed_meeting() const;

  Block& block;
  const std::uint32_t index;
  Tally tally;  ///< Of the last barrier that it waited at.
  struct {
    LaneMask arrived = 0;
    LaneMask completed = 0;
    LaneMask waiting = 0;
  } cluster_barrier;

 private:
  struct Position {
    Frame* frame = nullptr;
    std::uint32_t step = 0;
    bool operator==(const Position&) const = default;
  };
  struct Arrival {
    const Instruction* instruction = nullptr;
    Finish finish = nullptr;
    Frame* frame = nullptr;
    LaneMask members = 0;
  };

  void run_block();
  void park(LaneMask lanes, Position position);
  void move(LaneMask lanes, Position position);
  bool select();
  void complete_meetings();

  Frame& push_frame(LaneMask lanes, const Code& code, Frame* caller);
  void leave(Frame& frame, LaneMask lanes);
  void grow_stack(unsigned lane, std::uint64_t top, std::uint64_t used);
  void pass(LaneMask lanes, const Frame& from, const Value& source, Frame& to, const Value& target);
  std::byte* stack(unsigned lane) { return stacks_.data() + lane * stack_capacity_; }

  bool locate_together(Request request, LaneMask lanes, const Row& base, std::int64_t offset,
                       Pointers& pointers);
  std::byte* locate_global(Request request, unsigned lane, std::uint64_t address);
  std::byte* locate_shared(Request request, unsigned lane, std::uint32_t address);
  std::byte* locate_private(Request request, unsigned lane, std::uint32_t address);
  const Instruction* running_instruction() const { return &code().steps[step_ - 1].instruction; }

  [[noreturn]] void fail_access(Fault::Kind kind, Request request, unsigned lane, std::uint64_t address,
                                const std::string& problem) const;
  [[noreturn]] void fail_race(Request request, unsigned lane, std::uint32_t address,
                              const RaceDetector::Record& earlier) const;
  [[noreturn]] void fail_at(Fault::Kind kind, unsigned lane, Position position,
                            const std::string& what) const;

  LaneMask live_ = 0;
  LaneMask ready_ = 0;
  LaneMask meeting_ = 0;
  LaneMask yielded_ = 0;  ///< They had their turn, while other lanes did not.

  /// The running lanes, their frame and their next step. The others are in `parked_`.
  LaneMask running_ = 0;
  Frame* frame_ = nullptr;
  std::uint32_t step_ = 0;
  std::array<Position, warp_size> parked_;

  std::uint64_t clock_ = 0;
  std::uint64_t turn_end_ = 1;
  bool has_polled_ = false;

  std::array<Arrival, warp_size> arrivals_;
  Row offers_{};

  std::vector<std::byte> stacks_;
  std::size_t stack_capacity_ = 0;  ///< Of each lane.
  std::array<std::uint32_t, warp_size> tops_{};
};

}  // namespace oxide::emulator
