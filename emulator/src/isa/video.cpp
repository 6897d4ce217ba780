// The SIMD video instructions, which Clang writes for `__vadd4` and its kin. Lane selectors are not known.
#include <algorithm>

#include "isa/integer_types.hpp"

namespace oxide::emulator {
namespace {

using namespace integers;

enum Operation : U8 { sum, difference, average, distance, least, greatest, eq, ne, lt, le, gt, ge };
// The operation is the mode's low byte.
enum Flag : U64 { signed_d = 0x100, signed_a = 0x200, signed_b = 0x400, saturates = 0x800, adds = 0x1000 };

S32 apply(Operation operation, S32 a, S32 b) {
  switch (operation) {
    case sum: return a + b;
    case difference: return a - b;
    case average: return (a + b + (a + b >= 0)) >> 1;
    case distance: return std::max(a, b) - std::min(a, b);
    case least: return std::min(a, b);
    case greatest: return std::max(a, b);
    case eq: return a == b;
    case ne: return a != b;
    case lt: return a < b;
    case le: return a <= b;
    case gt: return a > b;
    default: return a >= b;
  }
}

template <unsigned bits>
U32 video(Mode mode, U32 a, U32 b, U32 c) {
  constexpr S32 ones = (1 << bits) - 1;
  const auto lowest = [&](Flag sign) { return mode.bits & sign ? -(1 << (bits - 1)) : 0; };
  const auto part = [&](U32 word, Flag sign) {
    return ((S32(word & ones) - lowest(sign)) & ones) + lowest(sign);
  };
  U32 result = mode.bits & adds ? c : 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    S32 value = apply(Operation(U8(mode.bits)), part(a >> shift, signed_a), part(b >> shift, signed_b));
    if (mode.bits & saturates) value = std::clamp(value, lowest(signed_d), lowest(signed_d) + ones);
    result += mode.bits & adds ? U32(value) : U32(value & ones) << shift;
  }
  return result;
}

/// `eq` stands for every comparison.
template <Operation operation>
bool decode_video(Decoder& decoder) {
  U64 mode = operation;
  if (operation == eq) {
    mode += take_required(decoder, {"eq", "ne", "lt", "le", "gt", "ge"});
  } else {
    mode |= take_required(decoder, {"u32", "s32"}) * signed_d;
    mode |= decoder.take("sat") * saturates;
  }
  mode |= take_required(decoder, {"u32", "s32"}) * signed_a;
  mode |= take_required(decoder, {"u32", "s32"}) * signed_b;
  if (!(mode & saturates)) mode |= decoder.take("add") * adds;
  if (decoder.syntax().opcode.ends_with('2')) {
    emit<video<16>>(decoder, mode);
  } else {
    emit<video<8>>(decoder, mode);
  }
  return true;
}

}  // namespace

void add_video_instructions(InstructionTable& table) {
  table.insert({
      {"vadd2", decode_video<sum>},
      {"vadd4", decode_video<sum>},
      {"vsub2", decode_video<difference>},
      {"vsub4", decode_video<difference>},
      {"vavrg2", decode_video<average>},
      {"vavrg4", decode_video<average>},
      {"vabsdiff2", decode_video<distance>},
      {"vabsdiff4", decode_video<distance>},
      {"vmin2", decode_video<least>},
      {"vmin4", decode_video<least>},
      {"vmax2", decode_video<greatest>},
      {"vmax4", decode_video<greatest>},
      {"vset2", decode_video<eq>},
      {"vset4", decode_video<eq>},
  });
}

}  // namespace oxide::emulator
