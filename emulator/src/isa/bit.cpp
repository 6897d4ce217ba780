// Logic, shifts, and instructions on bits, fields and bytes.
#include <algorithm>

#include "isa/integer_types.hpp"

namespace oxide::emulator {
namespace {

using namespace integers;
using ptx::Type;

constexpr U32 not_found = 0xffffffff;

constexpr U64 low_bits(U32 count) {
  return count < 64 ? (U64{1} << count) - 1 : ~U64{0};
}

template <class T>
T both(T a, T b) {
  return T(a & b);
}
template <class T>
T either(T a, T b) {
  return T(a | b);
}
template <class T>
T differing(T a, T b) {
  return T(a ^ b);
}
template <class T>
T is_zero(T a) {
  return T(a == T{});
}
template <class T>
T invert(T a) {
  if constexpr (std::is_same_v<T, bool>)
    return !a;
  else
    return T(~a);
}

U32 look_up(U32 a, U32 b, U32 c, U32 table) {
  U32 result = 0;
  for (unsigned row = 0; row < 8; ++row)
    if ((table >> row & 1) != 0) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}
std::tuple<U32, bool> look_up_and_test(Mode is_and, U32 a, U32 b, U32 c, U32 table, bool q) {
  const U32 result = look_up(a, b, c, table);
  return {result, is_and.bits != 0 ? result != 0 && q : result != 0 || q};
}

template <class T>
T shift_left(T a, U32 count) {
  return count < width<T> ? T(U64(a) << count) : T{0};
}
template <class T>
T shift_right(T a, U32 count) {
  if constexpr (std::is_signed_v<T>)
    return T(a >> std::min(count, width<T> - 1));
  else
    return count < width<T> ? T(a >> count) : T{0};
}

/// A position or a length under `.wrap` or `.clamp`.
U32 limit(Mode clamps, U32 count) {
  return clamps.bits != 0 ? std::min(count, 32U) : count % 32;
}
U64 take_clamp(Decoder& decoder) {
  return take_required(decoder, {"wrap", "clamp"});
}

U64 concatenate(U32 low, U32 high) {
  return U64{high} << 32 | low;
}
U32 funnel_left(Mode clamps, U32 a, U32 b, U32 count) {
  return U32(concatenate(a, b) << limit(clamps, count) >> 32);
}
U32 funnel_right(Mode clamps, U32 a, U32 b, U32 count) {
  return U32(concatenate(a, b) >> limit(clamps, count));
}
U32 bit_mask(Mode clamps, U32 first, U32 length) {
  return U32(low_bits(limit(clamps, length)) << limit(clamps, first));
}
template <class T>
T extend(Mode clamps, T a, U32 length) {
  const U32 rest = 32 - limit(clamps, length);
  return shift_right(shift_left(a, rest), rest);
}

template <class T>
U32 count_ones(T a) {
  return std::popcount(a);
}
template <class T>
U32 count_leading_zeros(T a) {
  return std::countl_zero(a);
}
template <class T>
T reverse(T a) {
  U64 bits = a;
  // Swaps ever larger neighbours. The mask picks the lower one of each two.
  for (unsigned step = 1; step < width<T>; step *= 2) {
    const U64 mask = ~U64{0} / ((U64{1} << step) + 1);
    bits = (bits & mask) << step | (bits >> step & mask);
  }
  return T(bits);
}

template <class T>
U32 find_highest(Mode as_shift, T a) {
  const auto bits = std::make_unsigned_t<T>(std::cmp_less(a, 0) ? ~a : a);
  if (bits == 0) return not_found;
  const U32 zeros = std::countl_zero(bits);
  return as_shift.bits != 0 ? zeros : width<T> - 1 - zeros;
}

U32 find_nth(U32 mask, U32 base, S32 offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : not_found;
  const S32 step = offset > 0 ? 1 : -1;
  for (U32 position = base; position < 32; position += step) {
    if ((mask >> position & 1) != 0) offset -= step;
    if (offset == 0) return position;
  }
  return not_found;
}

template <class T>
T extract_field(T a, U32 first, U32 length) {
  length &= 0xff;
  if (length == 0) return 0;
  const U32 rest = width<T> - std::min(length, width<T>);
  return shift_right(shift_left(shift_right(a, first & 0xff), rest), rest);
}
template <class T>
T insert_field(T field, T base, U32 first, U32 length) {
  const T mask = shift_left(T(low_bits(length & 0xff)), first & 0xff);
  return (base & ~mask) | (shift_left(field, first & 0xff) & mask);
}

U32 permute(U32 a, U32 b, U32 selectors) {
  U32 result = 0;
  for (unsigned index = 0; index < 4; ++index, selectors >>= 4) {
    U32 byte = concatenate(a, b) >> 8 * (selectors & 7) & 0xff;
    if ((selectors & 8) != 0) byte = (byte >> 7) * 0xff;
    result |= byte << 8 * index;
  }
  return result;
}
/// A named mode is four sets of selectors, of which `choice` picks one.
U32 permute_by_mode(Mode sets, U32 a, U32 b, U32 choice) {
  return permute(a, b, U16(sets.bits >> 16 * (choice & 3)));
}

bool decode_lop3(Decoder& decoder) {
  if (decoder.take_type() != Type::b32) return false;
  const auto is_and = decoder.take_one_of({"or", "and"});
  if (!is_and) {
    emit<look_up>(decoder);
    return true;
  }
  const auto operands = decoder.operands(6);
  const auto [d, p] = destinations(decoder, operands[0]);
  const auto word = [&](std::size_t index) { return decoder.source(operands[index], Type::b32); };
  decoder.emit(lanewise<look_up_and_test>,
               {d, p, word(1), word(2), word(3), word(4), decoder.source(operands[5], Type::pred)}, *is_and);
  return true;
}

bool decode_shf(Decoder& decoder) {
  if (decoder.take_type() != Type::b32) return false;
  if (take_required(decoder, {"l", "r"}) == 0)
    emit<funnel_left>(decoder, take_clamp(decoder));
  else
    emit<funnel_right>(decoder, take_clamp(decoder));
  return true;
}

bool decode_bfind(Decoder& decoder) {
  return with_type<U32, U64, S32, S64>(
      decoder.take_type(), [&]<class T>(T) { emit<find_highest<T>>(decoder, decoder.take("shiftamt")); });
}

bool decode_fns(Decoder& decoder) {
  return with_type<U32>(decoder.take_type(), [&](U32) { emit<find_nth>(decoder); });
}

bool decode_bmsk(Decoder& decoder) {
  return with_type<U32>(decoder.take_type(), [&](U32) { emit<bit_mask>(decoder, take_clamp(decoder)); });
}

bool decode_szext(Decoder& decoder) {
  return with_type<U32, S32>(decoder.take_type(),
                             [&]<class T>(T) { emit<extend<T>>(decoder, take_clamp(decoder)); });
}

bool decode_prmt(Decoder& decoder) {
  if (decoder.take_type() != Type::b32) return false;
  constexpr std::array<U64, 6> selectors{0x6543'5432'4321'3210, 0x0123'7012'6701'5670, 0x3333'2222'1111'0000,
                                         0x3333'3222'3211'3210, 0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
  if (const auto mode = decoder.take_one_of({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"}))
    emit<permute_by_mode>(decoder, selectors[*mode]);
  else
    emit<permute>(decoder);
  return true;
}

}  // namespace

void add_bit_instructions(InstructionTable& table) {
  table.insert({
      {"and", OXIDE_FOR_TYPES(both, bool, U16, U32, U64)},
      {"or", OXIDE_FOR_TYPES(either, bool, U16, U32, U64)},
      {"xor", OXIDE_FOR_TYPES(differing, bool, U16, U32, U64)},
      {"not", OXIDE_FOR_TYPES(invert, bool, U16, U32, U64)},
      {"cnot", OXIDE_FOR_TYPES(is_zero, bool, U16, U32, U64)},
      {"lop3", decode_lop3},
      {"shl", OXIDE_FOR_TYPES(shift_left, U16, U32, U64)},
      {"shr", OXIDE_FOR_TYPES(shift_right, U16, U32, U64, S16, S32, S64)},
      {"shf", decode_shf},
      {"popc", OXIDE_FOR_TYPES(count_ones, U32, U64)},
      {"clz", OXIDE_FOR_TYPES(count_leading_zeros, U32, U64)},
      {"bfind", decode_bfind},
      {"fns", decode_fns},
      {"brev", OXIDE_FOR_TYPES(reverse, U32, U64)},
      {"bfe", OXIDE_FOR_TYPES(extract_field, U32, U64, S32, S64)},
      {"bfi", OXIDE_FOR_TYPES(insert_field, U32, U64)},
      {"bmsk", decode_bmsk},
      {"szext", decode_szext},
      {"prmt", decode_prmt},
  });
}

}  // namespace oxide::emulator
