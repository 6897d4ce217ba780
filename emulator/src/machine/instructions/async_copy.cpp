// `cp.async`, but not its bulk forms. A copy is done as soon as it starts, so waits have nothing to do.
#include <algorithm>

#include "machine/instructions/accesses.hpp"

namespace oxide::emulator {
namespace {

// The slots are the target, the source, and how many bytes to read. The rest are zeroed.
void copy(const Instruction& instruction, Lanes& lanes) {
  Warp& warp = *lanes.warp;
  const Pointers targets = locate(instruction, lanes, instruction.slots[0], false, true);
  const std::uint32_t bytes = Transfer::of(instruction).bytes;
  for_each_lane(lanes.mask, [&](unsigned lane) {
    const std::uint64_t source = lanes.in(instruction.slots[1])[lane];
    const auto count = static_cast<std::uint32_t>(lanes.in(instruction.slots[2])[lane]);
    if (count > bytes)
      warp.fail(Fault::Kind::illegal_instruction, lane, "`cp.async` reads more than it copies");
    std::fill_n(targets[lane], bytes, std::byte{0});
    if (count == bytes || (count != 0 && source % bytes != 0)) {
      std::copy_n(warp.locate({Space::global, bytes, {.reads = true}}, lane, source), bytes, targets[lane]);
      return;
    }
    for (std::uint32_t index = 0; index < count; ++index)
      targets[lane][index] = *warp.locate({Space::global, 1, {.reads = true}}, lane, source + index);
  });
}

std::uint32_t unless_ignored(Mode bytes, bool ignores) {
  return ignores ? 0 : static_cast<std::uint32_t>(bytes.bits);
}

Slot bytes_to_read(Builder& builder, const ptx::Operand& operand, std::uint64_t bytes) {
  if (!builder.is_predicate(operand)) return builder.source(operand, ptx::Type::u32);
  const Slot slot = builder.temporary();
  builder.emit(lanewise<unless_ignored>, {slot, builder.source(operand, ptx::Type::pred)}, bytes);
  return slot;
}

bool decode_copy(Builder& builder) {
  if (!builder.take("async") || !builder.take_one_of({"ca", "cg"}) || !builder.take("global") ||
      take_space(builder) != Space::shared)
    return false;
  const std::size_t policies = std::ranges::count(builder.syntax().modifiers, "L2::cache_hint");
  const auto operands = take_cache_hints(builder, builder.syntax().operands.size() == 3 + policies ? 3 : 4);
  const std::uint64_t bytes = operands[2].bits;
  if (bytes != 4 && bytes != 8 && bytes != 16) Decoder::unknown("it copies 4, 8 or 16 bytes");
  const Address target = builder.address(operands[0], Space::shared);
  const Address source = builder.address(operands[1], Space::global);
  builder.emit(copy,
               {target.base, builder.sum(source.base, static_cast<std::uint64_t>(source.offset)),
                operands.size() == 4 ? bytes_to_read(builder, operands[3], bytes) : builder.constant(bytes)},
               Transfer{target.offset, target.space, static_cast<std::uint8_t>(bytes)}.mode());
  return true;
}

bool decode_group(Builder& builder) {
  const auto which = builder.take_one_of({"commit_group", "wait_all", "wait_group"});
  if (!which || !builder.take("async")) return false;
  builder.operands(which == 2 ? 1 : 0);
  builder.emit(do_nothing, {});
  return true;
}

}  // namespace

void add_async_copy_instructions(MachineTable& table) {
  table.insert({
      {"cp", decode_copy},
      {"cp", decode_group},
  });
}

}  // namespace oxide::emulator
