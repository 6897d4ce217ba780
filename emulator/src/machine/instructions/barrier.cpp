// The barriers of a warp, a block and a cluster.
#include "machine/instructions/families.hpp"

namespace oxide::emulator {
namespace {

using ptx::Type;

// What a lane brings to a block's barrier. As on the GPU, its warp gathers first and then arrives as one.
struct Ticket {
  std::uint32_t threads;
  std::uint16_t barrier;
  bool vote;
  bool waits;
};

void arrive_as_warp(const Instruction& /*instruction*/, Lanes& lanes, const Meeting& meeting) {
  const unsigned leader = first_lane(meeting.lanes);
  if (first_lane(lanes.mask) != leader) return;
  Warp& warp = *lanes.warp;
  const auto first = std::bit_cast<Ticket>(meeting.offers[leader]);
  LaneMask votes = 0;
  LaneMask waiting = 0;
  for_each_lane(meeting.lanes, [&](unsigned lane) {
    const auto ticket = std::bit_cast<Ticket>(meeting.offers[lane]);
    if (ticket.barrier != first.barrier)
      warp.fail(Fault::Kind::deadlock, lane,
                "barrier " + std::to_string(ticket.barrier) +
                    " can never complete: other lanes of the warp wait at barrier " +
                    std::to_string(first.barrier));
    votes |= LaneMask{ticket.vote} << lane;
    waiting |= LaneMask{ticket.waits} << lane;
  });
  warp.hold(waiting);
  warp.block.arrive(warp, first.barrier, first.threads, votes);
}

// The slots are the barrier, the thread count, the vote and a full mask.
template <bool waits>
void block_barrier(const Instruction& instruction, Lanes& lanes) {
  const Row& barriers = lanes.in(instruction.slots[0]);
  const Row& counts = lanes.in(instruction.slots[1]);
  const Row& votes = lanes.in(instruction.slots[2]);
  Row tickets;
  for_each_lane(lanes.mask, [&](unsigned lane) {
    const auto barrier = static_cast<std::uint32_t>(barriers[lane]);
    const auto threads = static_cast<std::uint32_t>(counts[lane]);
    if (barrier >= barriers_per_block || threads % warp_size != 0)
      lanes.warp->fail(Fault::Kind::illegal_instruction, lane,
                       "a barrier needs a number below 16 and a thread count that is a multiple of 32, not " +
                           std::to_string(barrier) + " and " + std::to_string(threads));
    tickets[lane] = std::bit_cast<std::uint64_t>(
        Ticket{threads, static_cast<std::uint16_t>(barrier), votes[lane] != 0, waits});
  });
  lanes.warp->meet(instruction, lanes, lanes.in(instruction.slots[3]), tickets, arrive_as_warp);
}

// The mode is 0 for `.popc`, 1 for `.and` and 2 for `.or`.
void read_tally(const Instruction& instruction, Lanes& lanes) {
  const Tally tally = lanes.warp->tally;
  const std::array<std::uint32_t, 3> results{tally.votes, tally.votes == tally.threads, tally.votes != 0};
  set_result(instruction, lanes, [&](unsigned /*lane*/) { return results[instruction.mode]; });
}

void order_warp(const Instruction& /*instruction*/, Lanes& lanes, const Meeting& meeting) {
  RaceDetector* races = lanes.warp->block.cluster.races.get();
  if (races == nullptr || first_lane(lanes.mask) != first_lane(meeting.lanes)) return;
  const std::uint32_t first = lanes.warp->first_thread();
  races->acquire(first, meeting.lanes, races->release(first, meeting.lanes));
}

void warp_barrier(const Instruction& instruction, Lanes& lanes) {
  const Row& members = lanes.in(instruction.slots[0]);
  lanes.warp->meet(instruction, lanes, members, members, order_warp);
}

void cluster_arrive(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->block.cluster.arrive(*lanes.warp, lanes.mask);
}

void cluster_wait(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->block.cluster.wait(*lanes.warp, lanes.mask);
}

// `operands` are the barrier, and perhaps a thread count.
void emit_block_barrier(Builder& builder, Handler handler, std::span<const ptx::Operand> operands,
                        Slot vote) {
  if (operands.empty() || operands.size() > 2) Decoder::unknown("it has the wrong number of operands");
  const Slot threads = operands.size() == 2 ? builder.source(operands[1], Type::u32) : builder.constant(0);
  builder.emit_control(
      handler, {builder.source(operands[0], Type::u32), threads, vote, builder.constant(all_lanes)}, 0, {});
}

bool decode_reduction(Builder& builder) {
  const auto reduction = builder.take_one_of({"popc", "and", "or"});
  const std::span<const ptx::Operand> operands = builder.syntax().operands;
  if (!reduction || operands.size() < 3 || builder.take_type() != (reduction == 0 ? Type::u32 : Type::pred))
    return false;
  emit_block_barrier(builder, block_barrier<true>, operands.subspan(1, operands.size() - 2),
                     builder.source(operands.back(), Type::pred));
  builder.emit(read_tally, {builder.destination(operands[0])}, *reduction);
  return true;
}

bool decode_block_barrier(Builder& builder) {
  if (builder.take_one_of({"warp", "cluster"})) return false;
  builder.take("cta");
  builder.take("aligned");
  if (builder.take("red")) return decode_reduction(builder);
  if (builder.take("arrive"))
    emit_block_barrier(builder, block_barrier<false>, builder.operands(2), builder.constant(0));
  else if (builder.take("sync"))
    emit_block_barrier(builder, block_barrier<true>, builder.syntax().operands, builder.constant(0));
  else
    return false;
  return true;
}

bool decode_warp_barrier(Builder& builder) {
  if (!builder.take("warp") || !builder.take("sync")) return false;
  builder.emit_control(warp_barrier, {builder.source(builder.operands(1)[0], Type::b32)}, 0, {});
  return true;
}

bool decode_cluster_barrier(Builder& builder) {
  const auto waits = builder.take_one_of({"arrive", "wait"});
  if (!builder.take("cluster") || !waits) return false;
  builder.take_one_of({"release", "relaxed", "acquire"});
  builder.take("aligned");
  builder.operands(0);
  builder.emit_control(waits == 1 ? cluster_wait : cluster_arrive, {}, 0, {});
  return true;
}

}  // namespace

void add_barrier_instructions(MachineTable& table) {
  table.insert({
      {"bar", decode_block_barrier},
      {"bar", decode_warp_barrier},
      {"barrier", decode_block_barrier},
      {"barrier", decode_cluster_barrier},
  });
}

}  // namespace oxide::emulator
