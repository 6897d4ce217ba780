// What an instruction family uses to turn one PTX instruction into decoded ones.
#pragma once

#include <initializer_list>
#include <map>
#include <span>

#include "isa/instruction.hpp"
#include "ptx/syntax.hpp"

namespace oxide::emulator {

/// This emulator does not know the form. The module still loads; a kernel that can reach it does not run.
struct UnknownInstruction : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A modifier that is left untaken makes the instruction unknown, so none is ever ignored.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual const ptx::Instruction& syntax() const = 0;

  /// Each takes the first modifier that fits, wherever it stands.
  virtual bool take(std::string_view modifier) = 0;
  virtual std::optional<unsigned> take_one_of(std::initializer_list<std::string_view> modifiers) = 0;
  /// Throws UnknownInstruction if there is none.
  virtual ptx::Type take_type() = 0;

  /// syntax().operands, or UnknownInstruction unless there are `count`.
  virtual std::span<const ptx::Operand> operands(std::size_t count) const = 0;
  /// A register, `!p`, a special register, a symbol's address, or a literal converted to `type`. A `b128`
  /// register is this slot and the next. For a vector or a pair, pass its elements.
  virtual Slot source(const ptx::Operand& operand, ptx::Type type) = 0;
  /// A register, or for `_` a row that nothing reads.
  virtual Slot destination(const ptx::Operand& operand) = 0;
  /// A `b128` destination, which is this slot and the next.
  virtual Slot wide_destination(const ptx::Operand& operand) = 0;
  virtual Slot constant(std::uint64_t bits) = 0;
  virtual Slot discard() = 0;
  /// The carry flag of `add.cc`.
  virtual Slot carry() = 0;

  /// Appends an instruction under the same guard. A destination may be the same row as a source.
  virtual void emit(Handler handler, std::initializer_list<Slot> slots, std::uint64_t mode = 0) = 0;

  [[noreturn]] static void unknown(const std::string& why) { throw UnknownInstruction(why); }
};

/// By opcode. Several families may list one, such as `add`: each is tried in turn on a fresh Decoder, and
/// returns false, having emitted nothing, if the type is not its own.
using InstructionTable = std::multimap<std::string_view, bool (*)(Decoder&)>;

/// Families that only compute on registers. `mov` of any scalar and packing `mov` are among the moves.
void add_integer_instructions(InstructionTable& table);
void add_bit_instructions(InstructionTable& table);
void add_video_instructions(InstructionTable& table);
void add_move_instructions(InstructionTable& table);
void add_comparison_instructions(InstructionTable& table);
void add_float_instructions(InstructionTable& table);
void add_half_instructions(InstructionTable& table);
void add_conversion_instructions(InstructionTable& table);

}  // namespace oxide::emulator
