// Converts and tests addresses, and moves the stack pointer.
#include "machine/instructions/accesses.hpp"

namespace oxide::emulator {
namespace {

using ptx::Type;

std::uint64_t to_generic(Mode window, std::uint64_t address) {
  return window.bits + (window.bits == 0 ? address : static_cast<std::uint32_t>(address));
}

std::uint64_t from_generic(Mode window, std::uint64_t address) {
  return address - window.bits;
}

void is_in_space(const Instruction& instruction, Lanes& lanes) {
  const auto wanted = static_cast<Space>(instruction.mode);
  const Row& addresses = lanes.in(instruction.slots[1]);
  set_result(instruction, lanes, [&](unsigned lane) {
    const Space space = space_of(addresses[lane]);
    if (wanted == Space::shared)
      return space == Space::cluster &&
             static_cast<std::uint32_t>(addresses[lane]) >> shared_offset_bits == lanes.warp->block.rank;
    // The manual puts the window of a kernel's parameters within that of global memory.
    return space == wanted || (wanted == Space::global && space == Space::param);
  });
}

std::uint64_t map_to_block(std::uint64_t address, std::uint32_t rank) {
  constexpr std::uint64_t rank_bits = ~shared_offset_mask;
  return (address & ~rank_bits) | (std::min(rank, 255U) << shared_offset_bits);
}

std::uint32_t rank_of(std::uint32_t address) {
  return address >> shared_offset_bits;
}

void allocate(const Instruction& instruction, Lanes& lanes) {
  const Row& bytes = lanes.in(instruction.slots[1]);
  const std::uint64_t significant = lanes.in(instruction.slots[2])[0];
  set_result(instruction, lanes, [&](unsigned lane) {
    return lanes.warp->allocate_on_stack(lane, bytes[lane] & significant, instruction.mode);
  });
}

void save_stack(const Instruction& instruction, Lanes& lanes) {
  set_result(instruction, lanes, [&](unsigned lane) { return lanes.warp->stack_top(lane); });
}

void restore_stack(const Instruction& instruction, Lanes& lanes) {
  const Row& tops = lanes.in(instruction.slots[0]);
  for_each_lane(lanes.mask, [&](unsigned lane) { lanes.warp->restore_stack(lane, tops[lane]); });
}

Type take_address_type(Builder& builder) {
  const Type type = builder.take_type();
  if (type != Type::u32 && type != Type::u64) Decoder::unknown("an address is a .u32 or a .u64");
  return type;
}

Space take_named_space(Builder& builder) {
  const Space space = take_space(builder);
  if (space == Space::generic) Decoder::unknown("it needs a state space");
  return space;
}

bool decode_cvta(Builder& builder) {
  const Handler handler = builder.take("to") ? lanewise<from_generic> : lanewise<to_generic>;
  const Space space = take_named_space(builder);
  if (builder.take_type() != Type::u64) Decoder::unknown("a generic address is a .u64");
  const auto operands = builder.operands(2);
  builder.emit(handler, {builder.destination(operands[0]), builder.source(operands[1], Type::u64)},
               window_of(space));
  return true;
}

bool decode_isspacep(Builder& builder) {
  const auto operands = builder.operands(2);
  builder.emit(is_in_space, {builder.destination(operands[0]), builder.source(operands[1], Type::u32)},
               static_cast<std::uint64_t>(take_named_space(builder)));
  return true;
}

bool decode_mapa(Builder& builder) {
  builder.take("shared::cluster");
  const Type type = take_address_type(builder);
  const auto operands = builder.operands(3);
  builder.emit(lanewise<map_to_block>, {builder.destination(operands[0]), builder.source(operands[1], type),
                                        builder.source(operands[2], Type::u32)});
  return true;
}

bool decode_getctarank(Builder& builder) {
  builder.take("shared::cluster");
  const Type type = take_address_type(builder);
  const auto operands = builder.operands(2);
  builder.emit(lanewise<rank_of>, {builder.destination(operands[0]), builder.source(operands[1], type)});
  return true;
}

bool decode_alloca(Builder& builder) {
  builder.take("local");
  const Type type = take_address_type(builder);
  const auto operands = builder.operands(builder.syntax().operands.size() == 2 ? 2 : 3);
  const std::uint64_t alignment = operands.size() == 3 ? std::max<std::uint64_t>(operands[2].bits, 8) : 8;
  if (!std::has_single_bit(alignment) || alignment > 1U << 23)
    builder.invalid("`alloca` has a bad alignment");
  builder.emit(allocate,
               {builder.destination(operands[0]), builder.source(operands[1], type),
                builder.constant(type == Type::u32 ? UINT32_MAX : UINT64_MAX)},
               alignment);
  return true;
}

bool decode_stacksave(Builder& builder) {
  take_address_type(builder);
  builder.emit(save_stack, {builder.destination(builder.operands(1)[0])});
  return true;
}

bool decode_stackrestore(Builder& builder) {
  builder.emit(restore_stack, {builder.source(builder.operands(1)[0], take_address_type(builder))});
  return true;
}

}  // namespace

void add_address_instructions(MachineTable& table) {
  table.insert({
      {"cvta", decode_cvta},
      {"isspacep", decode_isspacep},
      {"mapa", decode_mapa},
      {"getctarank", decode_getctarank},
      {"alloca", decode_alloca},
      {"stacksave", decode_stacksave},
      {"stackrestore", decode_stackrestore},
  });
}

}  // namespace oxide::emulator
