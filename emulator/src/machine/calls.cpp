// A warp's frames, and its threads' stacks.
#include <algorithm>
#include <cstring>

#include "machine/warp.hpp"

namespace oxide::emulator {
namespace {

// Filling this much of each stack takes about as long as a step.
constexpr std::uint64_t bytes_per_step = 64;

// A register's width says little: a literal has none, and narrow values are passed widened.
bool agree(const std::vector<Value>& actual, const std::vector<Value>& formal) {
  return std::ranges::equal(
      actual, formal, [](const Value& a, const Value& b) { return a.slot || b.slot || a.bytes == b.bytes; });
}

}  // namespace

// `top` is the room that the emulator needs; `used` is what a GPU would need at least.
void Warp::grow_stack(unsigned lane, std::uint64_t top, std::uint64_t used) {
  const std::uint64_t allowed = std::min(block.grid.launch.stack_bytes, max_stack_bytes);
  if (top > max_stack_bytes)
    fail(Fault::Kind::stack_overflow, lane,
         "stack overflow: the thread needs more than 1 MiB of local memory");
  if (used > block.grid.entry().known_stack_bytes + allowed)
    fail(Fault::Kind::stack_overflow, lane,
         "stack overflow: the thread needs more than its " + std::to_string(allowed) + " bytes of stack");
  if (top <= stack_capacity_) return;
  const std::size_t capacity = align_up(std::max<std::uint64_t>(top, 2 * stack_capacity_), 16);
  block.cluster.reservation.add((capacity - stack_capacity_) * warp_size);
  std::vector<std::byte> stacks(capacity * warp_size, std::byte{fresh_byte});
  for (unsigned each = 0; each < warp_size; ++each)
    std::copy_n(stack(each), tops_[each], stacks.data() + each * capacity);
  stacks_ = std::move(stacks);
  stack_capacity_ = capacity;
}

Frame& Warp::push_frame(LaneMask lanes, const Code& code, Frame* caller) {
  Frame& frame = block.cluster.worker.new_frame(code);
  unsigned highest = first_lane(lanes);
  for_each_lane(lanes, [&](unsigned lane) { highest = tops_[lane] > tops_[highest] ? lane : highest; });
  frame.caller = caller;
  frame.return_step = step_;
  frame.depth = caller != nullptr ? caller->depth + 1 : 0;
  frame.lanes = lanes;
  frame.base = static_cast<std::uint32_t>(align_up(tops_[highest], code.frame_alignment));
  frame.stack_used = code.stack_bytes();
  if (caller != nullptr) frame.stack_used += caller->stack_used + tops_[highest] - caller->end();
  frame.caller_tops = tops_;
  grow_stack(highest, frame.base + code.frame_bytes, frame.stack_used);
  for_each_lane(lanes, [&](unsigned lane) {
    std::fill(stack(lane) + tops_[lane], stack(lane) + frame.end(), std::byte{fresh_byte});
    tops_[lane] = frame.end();
  });
  for (const Slot slot : code.maybe_unset) frame.registers[slot].fill(0);
  frame.registers[frame_base_slot].fill(frame.base);
  spend(code.maybe_unset.size() + (frame.end() - frame.caller_tops[highest]) / bytes_per_step);
  return frame;
}

void Warp::leave(Frame& frame, LaneMask lanes) {
  frame.lanes &= ~lanes;
  if (frame.lanes == 0) block.cluster.worker.recycle(frame);
}

void Warp::pass(LaneMask lanes, const Frame& from, const Value& source, Frame& to, const Value& target) {
  const Lanes rows{lanes, from.registers.get(), from.code->constants.data(), this};
  const std::uint32_t bytes = std::min(source.bytes, target.bytes);
  for_each_lane(lanes, [&](unsigned lane) {
    std::array<std::uint64_t, 2> words{};
    const void* value = words.data();
    if (source.slot)
      words = {rows.in(*source.slot)[lane], bytes > 8 ? rows.in(*source.slot + 1)[lane] : 0};
    else
      value = stack(lane) + from.base + source.offset;
    if (!target.slot) {
      std::copy_n(static_cast<const std::byte*>(value), bytes, stack(lane) + to.base + target.offset);
      return;
    }
    if (!source.slot && bytes != 0) std::memcpy(words.data(), value, bytes);
    to.registers[*target.slot][lane] = words[0];
    if (target.bytes > 8) to.registers[*target.slot + 1][lane] = words[1];
  });
}

void Warp::call(LaneMask lanes, const Code& callee, const Call& call) {
  if (!agree(call.arguments, callee.parameters) ||
      (!call.results.empty() && !agree(call.results, callee.results)))
    fail(Fault::Kind::invalid_call, first_lane(lanes),
         "the call does not match the parameters and result of `" + callee.name + "`");
  Frame& frame = push_frame(lanes, callee, frame_);
  frame.call = &call;
  for (std::size_t each = 0; each < call.arguments.size(); ++each)
    pass(lanes, *frame_, call.arguments[each], frame, callee.parameters[each]);
  move(lanes, {&frame, 0});
}

void Warp::return_from_call(LaneMask lanes) {
  Frame& frame = *frame_;
  if (frame.caller == nullptr) return exit(lanes);
  for (std::size_t each = 0; each < frame.call->results.size(); ++each)
    pass(lanes, frame, frame.code->results[each], *frame.caller, frame.call->results[each]);
  for_each_lane(lanes, [&](unsigned lane) { tops_[lane] = frame.caller_tops[lane]; });
  move(lanes, {frame.caller, frame.return_step});
  leave(frame, lanes);
}

std::uint32_t Warp::allocate_on_stack(unsigned lane, std::uint64_t bytes, std::uint64_t alignment) {
  const std::uint64_t address = align_up(tops_[lane], alignment);
  const std::uint64_t top = address + std::min(bytes, max_stack_bytes + 1);
  grow_stack(lane, top, frame_->stack_used + top - frame_->end());
  std::fill(stack(lane) + tops_[lane], stack(lane) + top, std::byte{fresh_byte});
  spend((top - tops_[lane]) / bytes_per_step);
  tops_[lane] = static_cast<std::uint32_t>(top);
  return static_cast<std::uint32_t>(address);
}

void Warp::restore_stack(unsigned lane, std::uint64_t top) {
  if (top < frame_->end() || top > tops_[lane])
    fail(Fault::Kind::illegal_address, lane, hex(top) + " is not a stack pointer that this call saved");
  tops_[lane] = static_cast<std::uint32_t>(top);
}

}  // namespace oxide::emulator
