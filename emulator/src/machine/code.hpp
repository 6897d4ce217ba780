// A decoded function.
#pragma once

#include <unordered_map>

#include "isa/instruction.hpp"
#include "machine/machine.hpp"

namespace oxide::emulator {

/// In every frame, this register holds the local address where the frame's variables start.
constexpr Slot frame_base_slot = 0;

/// One PTX instruction is one step, or a few.
struct Step {
  Instruction instruction;
  Slot guard = 0;
  enum class When : std::uint8_t { always, set, clear } when = When::always;
  bool is_first = false;    ///< Of its PTX instruction.
  bool ends_block = false;  ///< After it, lanes may part, wait or meet.
};

struct Place {
  std::uint32_t line = 0;  ///< 0 in a system call.
  std::vector<ptx::SourceLine> source;
};

/// An argument or a result: a register, or bytes in the frame.
struct Value {
  std::optional<Slot> slot;
  std::uint32_t offset = 0;
  std::uint32_t bytes = 0;
};

struct Call {
  const Code* callee = nullptr;  ///< Null if it is indirect.
  std::vector<Value> arguments;
  std::vector<Value> results;
};

/// What only a kernel has.
struct Entry {
  std::unordered_map<std::uint64_t, std::uint32_t> shared_offsets;  ///< By Symbol::value.
  std::uint64_t dynamic_shared_offset = 0;
  std::uint64_t known_stack_bytes = 0;  ///< Enough for all its calls, or for none if they may recurse.
};

struct Code {
  const Module::State* module = nullptr;
  std::string name;
  bool is_entry = false;
  bool is_defined = false;
  std::string unsupported;  ///< About the first instruction that is not known.

  std::vector<Step> steps;
  std::vector<std::uint32_t> place_of_step;
  std::vector<Place> places;
  /// By step. Of two groups of lanes in one frame, the one with the lower rank runs first.
  std::vector<std::uint32_t> ranks;
  std::vector<std::uint32_t> labels;                      ///< The step of each.
  std::vector<std::vector<std::uint32_t>> branch_tables;  ///< Of labels.
  std::vector<Call> calls;

  std::vector<Row> constants;
  std::uint32_t registers = 0;
  std::vector<Slot> maybe_unset;  ///< The registers that might be read before they are written.

  std::vector<Value> parameters;
  std::vector<Value> results;
  std::uint64_t frame_bytes = 0;  ///< Its `.local` and `.param` variables.
  std::uint64_t frame_alignment = 8;
  std::uint64_t local_bytes = 0;
  std::vector<std::uint32_t> shared_variables;
  Entry entry;

  /// What a call counts against the stack limit: a GPU passes parameters in registers, but saves a return
  /// address.
  std::uint64_t stack_bytes() const { return local_bytes + 8; }
};

}  // namespace oxide::emulator
