// A decoded instruction, and the lanes of a warp that run it.
#pragma once

#include <array>
#include <cstdint>

namespace oxide::emulator {

constexpr unsigned warp_size = 32;
using LaneMask = std::uint32_t;

/// One register in every lane. A writer extends its result to 64 bits, with the sign if its type is signed; a
/// reader takes the low bits that it needs. A predicate is 0 or 1.
using Row = std::array<std::uint64_t, warp_size>;

/// Names a row: a register of the running frame, or with `constant_slot` set, one of its function's
/// constants.
using Slot = std::uint32_t;
constexpr Slot constant_slot = 1U << 31;

class Warp;

struct Lanes {
  LaneMask mask;  ///< Never empty; the guard is already applied.
  Row* registers;
  const Row* constants;
  Warp* warp;

  const Row& in(Slot slot) const {
    return (slot & constant_slot) != 0 ? constants[slot & ~constant_slot] : registers[slot];
  }
  Row& out(Slot slot) const { return registers[slot]; }
};

struct Instruction;
using Handler = void (*)(const Instruction&, Lanes&);

struct Instruction {
  Handler run = nullptr;
  std::uint64_t mode = 0;  ///< The handler's own: modifiers, an offset, a branch target.
  std::array<Slot, 10> slots{};
};

}  // namespace oxide::emulator
