#include "machine/block.hpp"

#include <algorithm>

#include "machine/warp.hpp"

namespace oxide::emulator {
namespace {

Extent block_position(const Cluster& cluster, std::uint32_t rank) {
  const Extent& size = cluster.worker.grid.cluster_size;
  Extent position = position_in(size, rank);
  for (unsigned axis = 0; axis < 3; ++axis) position[axis] += cluster.position[axis] * size[axis];
  return position;
}

}  // namespace

Block::Block(Cluster& cluster, std::uint32_t rank)
    : grid(cluster.worker.grid),
      cluster(cluster),
      rank(rank),
      position(block_position(cluster, rank)),
      shared(grid.shared_bytes, std::byte{fresh_byte}) {
  for (std::uint32_t index = 0; index < cluster.warps_per_block; ++index) {
    warps.push_back(std::make_unique<Warp>(*this, index));
    live_warps_ |= 1U << index;
  }
}

Block::~Block() = default;

void Block::arrive(Warp& warp, unsigned barrier, std::uint32_t threads, LaneMask votes) {
  Barrier& state = barriers_[barrier];
  state.arrived |= 1U << warp.index;
  ++state.arrivals;
  if (warp.ready() != warp.live()) state.waiting |= 1U << warp.index;
  state.threads = threads;
  state.tally.threads += std::popcount(warp.live());
  state.tally.votes += std::popcount(votes);
  if (cluster.races)
    state.clock = join(state.clock, cluster.races->release(warp.first_thread(), warp.live()));
  try_complete(state);
}

// Barriers count whole warps. One that lacks only warps that have exited is complete.
void Block::try_complete(Barrier& barrier) {
  const bool has_enough = barrier.threads != 0 && barrier.arrivals * warp_size >= barrier.threads;
  const bool has_all = (live_warps_ & ~barrier.arrived) == 0 && barrier.threads <= warps.size() * warp_size;
  if (barrier.arrivals == 0 || !(has_enough || has_all)) return;
  const Clock clock = join(barrier.clock, exited);
  for_each_lane(barrier.waiting, [&](unsigned index) {
    Warp& warp = *warps[index];
    const LaneMask held = warp.live() & ~warp.ready() & ~warp.meeting() & ~warp.cluster_barrier.waiting;
    warp.tally = barrier.tally;
    warp.wake(held);
    if (cluster.races) cluster.races->acquire(warp.first_thread(), held, clock);
  });
  barrier = {};
}

void Block::on_exit(Warp& warp, LaneMask lanes) {
  if (cluster.races) exited = join(exited, cluster.races->release(warp.first_thread(), lanes));
  if (warp.live() == 0) {
    live_warps_ &= ~(1U << warp.index);
    for (Barrier& barrier : barriers_)
      if (barrier.arrivals != 0) try_complete(barrier);
  }
  cluster.try_complete_barrier();
}

std::optional<std::string> Block::describe_wait(const Warp& warp) const {
  for (unsigned index = 0; index < barriers_.size(); ++index) {
    const Barrier& barrier = barriers_[index];
    if ((barrier.waiting >> warp.index & 1) == 0) continue;
    const unsigned needed = barrier.threads != 0 ? barrier.threads / warp_size : std::popcount(live_warps_);
    return "barrier " + std::to_string(index) + " can never complete: " + std::to_string(barrier.arrivals) +
           " of its " + std::to_string(needed) + " warps arrived";
  }
  return std::nullopt;
}

Cluster::Cluster(Worker& worker, std::uint64_t index)
    : worker(worker),
      position(position_in(worker.grid.clusters, index)),
      warps_per_block(
          static_cast<std::uint32_t>(align_up(volume(worker.grid.launch.block), warp_size) / warp_size)),
      reservation(worker.grid) {
  const Grid& grid = worker.grid;
  const auto count = static_cast<std::uint32_t>(volume(grid.cluster_size));
  reservation.add(count * (grid.shared_bytes + warps_per_block * sizeof(Warp)));
  if (grid.launch.check_races && grid.shared_bytes != 0) {
    reservation.add(RaceDetector::host_bytes(count * grid.shared_bytes));
    races = std::make_unique<RaceDetector>(count * warps_per_block * warp_size, count * grid.shared_bytes);
  }
  for (std::uint32_t rank = 0; rank < count; ++rank)
    for (const auto& warp : blocks.emplace_back(*this, rank).warps) warps_.push_back(warp.get());
}

Progress Cluster::run_round() {
  bool ran = false;
  bool spun = false;
  for (Warp* warp : warps_) {
    if (warp->ready() == 0) continue;
    // Reading the clock for every short turn would cost more than the turn.
    if (!std::exchange(ran, true) || warp->used_whole_turn())
      if (const auto fault = worker.grid.poll()) warp->fail_parked(fault->kind, fault->message);
    warp->run_turn();
    spun |= warp->is_spinning();
  }
  if (std::ranges::all_of(blocks, &Block::has_exited)) return Progress::finished;
  if (!ran) report_deadlock();
  return spun ? Progress::spinning : Progress::working;
}

// A warp that is split is the likeliest cause, so it is named first.
void Cluster::report_deadlock() const {
  for (const Warp* warp : warps_)
    if (warp->meeting() != 0) warp->report_failed_meeting();
  for (const Warp* warp : warps_)
    if (const auto wait = warp->block.describe_wait(*warp)) warp->fail_parked(Fault::Kind::deadlock, *wait);
  (*std::ranges::find_if(warps_, &Warp::live))
      ->fail_parked(Fault::Kind::deadlock, "the cluster barrier can never complete");
}

void Cluster::arrive(Warp& warp, LaneMask lanes) {
  warp.cluster_barrier.arrived |= lanes;
  has_arrivals_ = true;
  if (races) arriving_ = join(arriving_, races->release(warp.first_thread(), lanes));
  try_complete_barrier();
}

void Cluster::wait(Warp& warp, LaneMask lanes) {
  warp.hold(lanes);
  warp.cluster_barrier.waiting |= lanes;
  pass_barrier(warp, lanes & warp.cluster_barrier.completed);
}

void Cluster::pass_barrier(Warp& warp, LaneMask lanes) {
  warp.cluster_barrier.waiting &= ~lanes;
  warp.cluster_barrier.completed &= ~lanes;
  warp.wake(lanes);
  if (races) races->acquire(warp.first_thread(), lanes, completed_);
}

void Cluster::try_complete_barrier() {
  const auto is_missing = [](const Warp* warp) {
    return (warp->live() & ~warp->cluster_barrier.arrived) != 0;
  };
  if (!has_arrivals_ || std::ranges::any_of(warps_, is_missing)) return;
  has_arrivals_ = false;
  completed_ = std::exchange(arriving_, nullptr);
  for (const Block& block : blocks) completed_ = join(completed_, block.exited);
  for (Warp* warp : warps_) {
    warp->cluster_barrier.completed = std::exchange(warp->cluster_barrier.arrived, 0);
    pass_barrier(*warp, warp->cluster_barrier.waiting);
  }
}

}  // namespace oxide::emulator
