// Finds shared-memory accesses in one cluster that nothing orders, with vector clocks.
#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "isa/instruction.hpp"

namespace oxide::emulator {

struct Code;

/// For each thread, the last of its times that has been seen. Shared until it changes; null has seen nothing.
using Clock = std::shared_ptr<const std::vector<std::uint32_t>>;
Clock join(const Clock& a, const Clock& b);

struct Access {
  bool reads = false;
  bool writes = false;
  bool is_strong = false;  ///< Atomic or volatile: two of these do not race.
};

/// Threads are numbered through the cluster, each block rounded up to whole warps.
class RaceDetector {
 public:
  struct Record {
    const Code* code = nullptr;
    std::uint32_t step = 0;
    std::uint32_t time = 0;  ///< 0 if there is no record.
    std::uint32_t thread = 0;
    Access access;
  };

  RaceDetector(std::uint32_t threads, std::size_t bytes) : threads_(threads), cells_(bytes) {}
  static std::uint64_t host_bytes(std::uint64_t bytes) { return bytes * sizeof(Cell); }

  /// Notes an access, and returns an earlier one that it races with.
  std::optional<Record> touch(Record record, std::size_t offset, std::size_t bytes);
  /// A strong access in any state space. With fences around them, these order other accesses.
  void communicate(std::uint32_t thread, const void* location, Access access);
  void fence(std::uint32_t first_thread, LaneMask lanes);

  /// Whoever acquires the result comes after all that these lanes have done.
  Clock release(std::uint32_t first_thread, LaneMask lanes);
  void acquire(std::uint32_t first_thread, LaneMask lanes, const Clock& clock);

 private:
  struct Thread {
    std::uint32_t time = 1;
    Clock seen;
    Clock at_fence;  ///< What its strong writes publish.
    Clock pending;   ///< What its next fence acquires.
  };
  struct Cell {
    Record write;
    std::array<Record, 2> reads;
  };

  bool precedes(const Record& earlier, std::uint32_t thread) const;
  void note_read(Cell& cell, const Record& record) const;

  std::vector<Thread> threads_;
  std::vector<Cell> cells_;
  std::unordered_map<const void*, Clock> published_;
};

}  // namespace oxide::emulator
