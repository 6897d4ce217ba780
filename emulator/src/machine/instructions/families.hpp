// The instruction families that need more than registers.
#pragma once

#include "machine/builder.hpp"
#include "machine/warp.hpp"

namespace oxide::emulator {

/// Like InstructionTable, and tried before it.
using MachineTable = std::multimap<std::string_view, bool (*)(Builder&)>;

void add_memory_instructions(MachineTable& table);
void add_address_instructions(MachineTable& table);
void add_control_instructions(MachineTable& table);
void add_barrier_instructions(MachineTable& table);
void add_collective_instructions(MachineTable& table);
void add_atomic_instructions(MachineTable& table);
void add_mbarrier_instructions(MachineTable& table);
void add_async_copy_instructions(MachineTable& table);

/// Emits a read into a temporary, if `name` is a special register.
std::optional<Slot> read_special_register(Builder& builder, const std::string& name);
/// Gives `code` a body, if it is named for a function that the driver provides.
bool define_system_call(Code& code);

/// For an instruction that has no effect here, but still counts and takes a guard.
inline void do_nothing(const Instruction& /*instruction*/, Lanes& /*lanes*/) {}

/// Sets the instruction's first slot to `value(lane)`.
template <class Value>
void set_result(const Instruction& instruction, const Lanes& lanes, Value value) {
  Row& out = lanes.out(instruction.slots[0]);
  for_each_lane(lanes.mask, [&](unsigned lane) { out[lane] = value(lane); });
}

}  // namespace oxide::emulator
