#include "machine/races.hpp"

#include <algorithm>
#include <span>

#include "isa/lanewise.hpp"

namespace oxide::emulator {
namespace {

void raise_to(std::vector<std::uint32_t>& times, const std::vector<std::uint32_t>& other) {
  for (std::size_t thread = 0; thread < times.size(); ++thread)
    times[thread] = std::max(times[thread], other[thread]);
}

}  // namespace

Clock join(const Clock& a, const Clock& b) {
  if (!a || a == b) return b;
  if (!b) return a;
  auto joined = std::make_shared<std::vector<std::uint32_t>>(*a);
  raise_to(*joined, *b);
  return joined;
}

bool RaceDetector::precedes(const Record& earlier, std::uint32_t thread) const {
  if (earlier.time == 0 || earlier.thread == thread) return true;
  const Clock& seen = threads_[thread].seen;
  return seen && (*seen)[earlier.thread] >= earlier.time;
}

// Two unordered readers stand for all. A writer is least likely to come after both if their warps differ.
void RaceDetector::note_read(Cell& cell, const Record& record) const {
  auto& [first, second] = cell.reads;
  if (precedes(first, record.thread))
    first = record;
  else if (precedes(second, record.thread) || record.thread / warp_size != first.thread / warp_size)
    second = record;
}

std::optional<RaceDetector::Record> RaceDetector::touch(Record record, std::size_t offset,
                                                        std::size_t bytes) {
  record.time = threads_[record.thread].time;
  const auto races_with = [&](const Record& earlier) {
    return !(earlier.access.is_strong && record.access.is_strong) && !precedes(earlier, record.thread);
  };
  for (Cell& cell : std::span(cells_).subspan(offset, bytes)) {
    if (races_with(cell.write)) return cell.write;
    if (!record.access.writes) {
      note_read(cell, record);
      continue;
    }
    for (const Record& read : cell.reads)
      if (races_with(read)) return read;
    cell.write = record;
  }
  return std::nullopt;
}

void RaceDetector::communicate(std::uint32_t thread, const void* location, Access access) {
  Thread& state = threads_[thread];
  if (const auto found = published_.find(location); access.reads && found != published_.end())
    state.pending = join(state.pending, found->second);
  if (access.writes && state.at_fence) published_[location] = join(published_[location], state.at_fence);
}

void RaceDetector::fence(std::uint32_t first_thread, LaneMask lanes) {
  for_each_lane(lanes, [&](unsigned lane) {
    Thread& thread = threads_[first_thread + lane];
    thread.seen = join(thread.seen, std::exchange(thread.pending, nullptr));
    thread.at_fence = release(first_thread, 1U << lane);
  });
}

Clock RaceDetector::release(std::uint32_t first_thread, LaneMask lanes) {
  auto clock = std::make_shared<std::vector<std::uint32_t>>(threads_.size());
  const void* merged = nullptr;
  for_each_lane(lanes, [&](unsigned lane) {
    Thread& thread = threads_[first_thread + lane];
    if (thread.seen && thread.seen.get() != merged) raise_to(*clock, *thread.seen);
    merged = thread.seen.get();
    (*clock)[first_thread + lane] = thread.time++;
  });
  return clock;
}

void RaceDetector::acquire(std::uint32_t first_thread, LaneMask lanes, const Clock& clock) {
  Clock before;
  Clock after = clock;
  for_each_lane(lanes, [&](unsigned lane) {
    Clock& seen = threads_[first_thread + lane].seen;
    if (seen != before) {
      before = seen;
      after = join(seen, clock);
    }
    seen = after;
  });
}

}  // namespace oxide::emulator
