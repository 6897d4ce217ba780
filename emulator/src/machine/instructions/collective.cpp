// Instructions by which the lanes of a warp exchange values.
#include "machine/instructions/families.hpp"

namespace oxide::emulator {
namespace {

using ptx::Type;

// The slots of each collective.
enum : std::uint8_t { result, predicate, members, offer, lane_operand, clamp_operand };

template <Finish finish>
void collective(const Instruction& instruction, Lanes& lanes) {
  lanes.warp->meet(instruction, lanes, lanes.in(instruction.slots[members]),
                   lanes.in(instruction.slots[offer]), finish);
}

void write(const Instruction& instruction, const Lanes& lanes, unsigned lane, std::uint32_t value,
           bool flag) {
  lanes.out(instruction.slots[result])[lane] = value;
  lanes.out(instruction.slots[predicate])[lane] = flag ? 1 : 0;
}

enum class Shuffle : std::uint8_t { up, down, butterfly, index };

std::optional<unsigned> source_lane(Shuffle shuffle, int lane, std::uint64_t b, std::uint64_t c) {
  const auto distance = static_cast<int>(b & 31);
  const auto segment = static_cast<int>(c >> 8 & 31);
  const int bound = (lane & segment) | (static_cast<int>(c & 31) & ~segment);
  int source = 0;
  switch (shuffle) {
    case Shuffle::up: source = lane - distance; break;
    case Shuffle::down: source = lane + distance; break;
    case Shuffle::butterfly: source = lane ^ distance; break;
    case Shuffle::index: source = (lane & segment) | (distance & ~segment); break;
  }
  if (shuffle == Shuffle::up ? source < bound : source > bound) return std::nullopt;
  return source;
}

// A lane that is not there gives an undefined value.
void shuffle(const Instruction& instruction, Lanes& lanes, const Meeting& meeting) {
  const Row& b = lanes.in(instruction.slots[lane_operand]);
  const Row& c = lanes.in(instruction.slots[clamp_operand]);
  for_each_lane(lanes.mask, [&](unsigned lane) {
    const auto source =
        source_lane(static_cast<Shuffle>(instruction.mode), static_cast<int>(lane), b[lane], c[lane]);
    const unsigned from = source.value_or(lane);
    const std::uint64_t value = (meeting.lanes >> from & 1) != 0 ? meeting.offers[from] : fresh_word;
    write(instruction, lanes, lane, static_cast<std::uint32_t>(value), source.has_value());
  });
}

// The mode is 0 for `.all`, 1 for `.any`, 2 for `.uni` and 3 for `.ballot`.
void vote(const Instruction& instruction, Lanes& lanes, const Meeting& meeting) {
  const LaneMask ballot =
      lanes_where(meeting.lanes, [&](unsigned lane) { return meeting.offers[lane] != 0; });
  const bool all = ballot == meeting.lanes;
  const std::array<LaneMask, 4> results{all, ballot != 0, all || ballot == 0, ballot};
  set_result(instruction, lanes, [&](unsigned /*lane*/) { return results[instruction.mode]; });
}

// The mode has the bits to compare.
template <bool needs_all>
void match(const Instruction& instruction, Lanes& lanes, const Meeting& meeting) {
  for_each_lane(lanes.mask, [&](unsigned lane) {
    const LaneMask same = lanes_where(meeting.lanes, [&](unsigned other) {
      return ((meeting.offers[other] ^ meeting.offers[lane]) & instruction.mode) == 0;
    });
    const bool all = same == meeting.lanes;
    write(instruction, lanes, lane, needs_all && !all ? 0 : same, all);
  });
}

template <class T>
T combine(std::uint64_t operation, T a, T b) {
  const auto sum = static_cast<T>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
  return std::array<T, 6>{sum, std::min(a, b), std::max(a, b), a & b, a | b, a ^ b}[operation];
}

template <class T>
void reduce(const Instruction& instruction, Lanes& lanes, const Meeting& meeting) {
  auto total = static_cast<T>(meeting.offers[first_lane(meeting.lanes)]);
  for_each_lane(meeting.lanes & (meeting.lanes - 1), [&](unsigned lane) {
    total = combine(instruction.mode, total, static_cast<T>(meeting.offers[lane]));
  });
  set_result(instruction, lanes, [&](unsigned /*lane*/) { return to_register(total); });
}

void elect(const Instruction& instruction, Lanes& lanes, const Meeting& meeting) {
  const unsigned leader = first_lane(meeting.lanes);
  for_each_lane(lanes.mask, [&](unsigned lane) { write(instruction, lanes, lane, leader, lane == leader); });
}

void active_mask(const Instruction& instruction, Lanes& lanes) {
  set_result(instruction, lanes, [&](unsigned /*lane*/) { return lanes.mask; });
}

// The operands are `d` or `d|p`, then `sources` values of `type`, then the member mask.
bool emit_collective(Builder& builder, Handler handler, Type type, unsigned sources, std::uint64_t mode) {
  if (!builder.take("sync")) Decoder::unknown("only its .sync form exists since sm_70");
  const auto operands = builder.operands(sources + 2);
  const bool is_pair = operands[0].kind == ptx::Operand::Kind::pair && operands[0].elements.size() == 2;
  std::array<Slot, 3> values{};
  for (unsigned index = 0; index < sources; ++index)
    values[index] = builder.source(operands[1 + index], type);
  builder.emit_control(handler,
                       {builder.destination(is_pair ? operands[0].elements[0] : operands[0]),
                        is_pair ? builder.destination(operands[0].elements[1]) : builder.discard(),
                        builder.source(operands.back(), Type::b32), values[0], values[1], values[2]},
                       mode, {});
  return true;
}

bool decode_shfl(Builder& builder) {
  const auto mode = builder.take_one_of({"up", "down", "bfly", "idx"});
  return mode && builder.take("b32") && emit_collective(builder, collective<shuffle>, Type::b32, 3, *mode);
}

bool decode_vote(Builder& builder) {
  const auto mode = builder.take_one_of({"all", "any", "uni", "ballot"});
  return mode && builder.take(mode == 3 ? "b32" : "pred") &&
         emit_collective(builder, collective<vote>, Type::pred, 1, *mode);
}

bool decode_match(Builder& builder) {
  const auto needs_all = builder.take_one_of({"any", "all"});
  const Type type = builder.take_type();
  return needs_all && (type == Type::b32 || type == Type::b64) &&
         emit_collective(builder, needs_all == 1 ? collective<match<true>> : collective<match<false>>, type,
                         1, type == Type::b32 ? UINT32_MAX : UINT64_MAX);
}

bool decode_redux(Builder& builder) {
  const auto operation = builder.take_one_of({"add", "min", "max", "and", "or", "xor"});
  const Type type = builder.take_type();
  if (!operation || (*operation < 3 ? type != Type::u32 && type != Type::s32 : type != Type::b32))
    return false;
  return emit_collective(
      builder, type == Type::s32 ? collective<reduce<std::int32_t>> : collective<reduce<std::uint32_t>>, type,
      1, *operation);
}

bool decode_elect(Builder& builder) {
  return emit_collective(builder, collective<elect>, Type::b32, 0, 0);
}

bool decode_activemask(Builder& builder) {
  if (!builder.take("b32")) return false;
  builder.emit(active_mask, {builder.destination(builder.operands(1)[0])});
  return true;
}

}  // namespace

void add_collective_instructions(MachineTable& table) {
  table.insert({
      {"shfl", decode_shfl},
      {"vote", decode_vote},
      {"match", decode_match},
      {"redux", decode_redux},
      {"elect", decode_elect},
      {"activemask", decode_activemask},
  });
}

}  // namespace oxide::emulator
