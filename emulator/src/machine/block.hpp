// Blocks and clusters: their warps, shared memory and barriers.
#pragma once

#include "machine/addresses.hpp"
#include "machine/grid.hpp"
#include "machine/races.hpp"

namespace oxide::emulator {

class Cluster;

constexpr unsigned barriers_per_block = 16;

/// How many threads came to a barrier, and how many of them brought a true predicate.
struct Tally {
  std::uint32_t threads = 0;
  std::uint32_t votes = 0;
};

class Block {
 public:
  Block(Cluster& cluster, std::uint32_t rank);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block();

  /// The shared address of its first byte.
  std::uint32_t shared_base() const { return rank << shared_offset_bits; }
  bool has_exited() const { return live_warps_ == 0; }

  /// All of a warp's live lanes arrive. Those that `warp` holds go on when the barrier completes.
  /// `threads` is 0 for the whole block.
  void arrive(Warp& warp, unsigned barrier, std::uint32_t threads, LaneMask votes);
  void on_exit(Warp& warp, LaneMask lanes);
  /// What `warp` waits for, if it is at a barrier.
  std::optional<std::string> describe_wait(const Warp& warp) const;

  Grid& grid;
  Cluster& cluster;
  const std::uint32_t rank;
  const Extent position;
  std::vector<std::byte> shared;
  std::vector<std::unique_ptr<Warp>> warps;
  Clock exited;  ///< What its exited threads had done.

 private:
  struct Barrier {
    std::uint32_t arrived = 0;  ///< One bit for each warp.
    std::uint32_t arrivals = 0;
    std::uint32_t waiting = 0;
    std::uint32_t threads = 0;
    Tally tally;
    Clock clock;
  };

  void try_complete(Barrier& barrier);

  std::array<Barrier, barriers_per_block> barriers_;
  std::uint32_t live_warps_ = 0;
};

enum class Progress : std::uint8_t { finished, working, spinning };

/// One host thread runs all of a cluster. In a launch without clusters, each block is one.
class Cluster {
 public:
  Cluster(Worker& worker, std::uint64_t index);

  /// Gives each warp that can run a turn. Throws Stop.
  Progress run_round();

  void arrive(Warp& warp, LaneMask lanes);
  void wait(Warp& warp, LaneMask lanes);
  void try_complete_barrier();

  Worker& worker;
  const Extent position;
  const std::uint32_t warps_per_block;
  Reservation reservation;
  std::unique_ptr<RaceDetector> races;  ///< Null unless they are checked.
  std::deque<Block> blocks;

 private:
  void pass_barrier(Warp& warp, LaneMask lanes);
  [[noreturn]] void report_deadlock() const;

  std::vector<Warp*> warps_;
  bool has_arrivals_ = false;
  Clock arriving_;
  Clock completed_;
};

}  // namespace oxide::emulator
