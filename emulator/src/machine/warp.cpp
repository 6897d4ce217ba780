// Which lanes of a warp run next.
#include "machine/warp.hpp"

namespace oxide::emulator {
namespace {

constexpr std::uint64_t steps_per_turn = 1U << 16;
constexpr std::uint64_t steps_per_poll = steps_per_turn / 32;

LaneMask lanes_set(const Row& predicate) {
  LaneMask set = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) set |= static_cast<LaneMask>(predicate[lane] & 1) << lane;
  return set;
}

}  // namespace

Warp::Warp(Block& block, std::uint32_t index) : block(block), index(index) {
  const std::uint64_t threads = volume(block.grid.launch.block) - thread_in_block(0);
  live_ = ready_ = threads >= warp_size ? all_lanes : (1U << threads) - 1;
  park(live_, {&push_frame(live_, *block.grid.kernel.code, nullptr), 0});
}

void Warp::run_turn() {
  turn_end_ = clock_ + steps_per_turn;
  has_polled_ = false;
  LaneMask ran = 0;
  while (!used_whole_turn() && select()) {
    ran |= running_;
    do run_block();
    while (running_ != 0 && running_ == ready_ && !used_whole_turn());
    park(running_, {frame_, step_});
  }
  // Lanes that sat out a whole turn go first in the next: those that ran may be waiting for them.
  yielded_ = (ready_ & ~ran & ~yielded_) != 0 ? yielded_ | ran : 0;
}

void Warp::run_block() {
  const Code& code = *frame_->code;
  const LaneMask running = running_;
  Lanes lanes{running, frame_->registers.get(), code.constants.data(), this};
  std::uint64_t instructions = 0;
  for (const Step* step = &code.steps[step_];; ++step) {
    ++step_;
    ++clock_;
    instructions += step->is_first ? 1 : 0;
    lanes.mask = running;
    if (step->when != Step::When::always) {
      const LaneMask set = lanes_set(lanes.registers[step->guard]);
      lanes.mask &= step->when == Step::When::set ? set : ~set;
    }
    if (lanes.mask != 0) step->instruction.run(step->instruction, lanes);
    if (step->ends_block) break;
  }
  block.cluster.worker.thread_instructions += instructions * std::popcount(running);
}

// The deepest frame runs first, and in it the lowest rank, so that the lanes that are behind catch up.
bool Warp::select() {
  if (ready_ == 0) return false;
  if ((ready_ & ~yielded_) == 0) yielded_ = 0;
  const LaneMask candidates = ready_ & ~yielded_;
  Position best = parked_[first_lane(candidates)];
  for_each_lane(candidates, [&](unsigned lane) {
    const Position& other = parked_[lane];
    const std::vector<std::uint32_t>& ranks = best.frame->code->ranks;
    if (other.frame == best.frame ? ranks[other.step] < ranks[best.step]
                                  : other.frame->depth > best.frame->depth)
      best = other;
  });
  running_ = lanes_where(ready_, [&](unsigned lane) { return parked_[lane] == best; });
  frame_ = best.frame;
  step_ = best.step;
  return true;
}

void Warp::park(LaneMask lanes, Position position) {
  for_each_lane(lanes, [&](unsigned lane) { parked_[lane] = position; });
  running_ &= ~lanes;
}

void Warp::move(LaneMask lanes, Position position) {
  if (lanes != running_) return park(lanes, position);
  frame_ = position.frame;
  step_ = position.step;
}

void Warp::jump(LaneMask lanes, std::uint32_t step) {
  move(lanes, {frame_, step});
}

void Warp::note_poll() {
  has_polled_ = true;
  spend(steps_per_poll);
}

void Warp::exit(LaneMask lanes) {
  live_ &= ~lanes;
  ready_ &= ~lanes;
  running_ &= ~lanes;
  for (Frame* frame = frame_; frame != nullptr; frame = frame->caller) leave(*frame, lanes);
  block.on_exit(*this, lanes);
  complete_meetings();
}

void Warp::meet(const Instruction& instruction, Lanes& lanes, const Row& members, const Row& offers,
                Finish finish) {
  const auto first_members = static_cast<LaneMask>(members[first_lane(lanes.mask)]);
  LaneMask differences = 0;
  for_each_lane(lanes.mask, [&](unsigned lane) {
    const auto own = static_cast<LaneMask>(members[lane]);
    if ((own >> lane & 1) == 0)
      fail(Fault::Kind::illegal_instruction, lane,
           "lane " + std::to_string(lane) + " is not in its own member mask " + hex(own));
    differences |= own ^ first_members;
    offers_[lane] = offers[lane];
  });
  if (differences == 0 && (first_members & live_) == lanes.mask)
    return finish(instruction, lanes, {lanes.mask, offers_});
  for_each_lane(lanes.mask, [&](unsigned lane) {
    arrivals_[lane] = {&instruction, finish, frame_, static_cast<LaneMask>(members[lane])};
  });
  hold(lanes.mask);
  meeting_ |= lanes.mask;
  complete_meetings();
}

void Warp::complete_meetings() {
  for (LaneMask unchecked = meeting_; unchecked != 0;) {
    const Arrival& first = arrivals_[first_lane(unchecked)];
    const LaneMask group = lanes_where(unchecked, [&](unsigned lane) {
      const Arrival& other = arrivals_[lane];
      return other.members == first.members && other.finish == first.finish &&
             other.instruction->mode == first.instruction->mode;
    });
    unchecked &= ~group;
    if (group != (first.members & live_)) continue;
    meeting_ &= ~group;
    wake(group);
    for (LaneMask left = group; left != 0;) {
      const Arrival& arrival = arrivals_[first_lane(left)];
      const LaneMask part = lanes_where(left, [&](unsigned lane) {
        return arrivals_[lane].instruction == arrival.instruction && arrivals_[lane].frame == arrival.frame;
      });
      left &= ~part;
      Lanes lanes{part, arrival.frame->registers.get(), arrival.frame->code->constants.data(), this};
      arrival.finish(*arrival.instruction, lanes, {group, offers_});
    }
  }
}

}  // namespace oxide::emulator
