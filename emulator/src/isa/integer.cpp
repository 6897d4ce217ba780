// Integer arithmetic. It is done in unsigned or wider types, so that nothing overflows on the host.
#include <algorithm>

#include "isa/integer_types.hpp"

namespace oxide::emulator {
namespace {

using namespace integers;
using ptx::Type;

template <class T>
using Wide = std::tuple_element_t<std::countr_zero(sizeof(T)) - 1,
                                  std::conditional_t<std::is_signed_v<T>, std::tuple<S32, S64, __int128>,
                                                     std::tuple<U32, U64, unsigned __int128>>>;

S32 saturate(S64 value) {
  return S32(std::clamp<S64>(value, std::numeric_limits<S32>::min(), std::numeric_limits<S32>::max()));
}

template <class T>
T add(T a, T b) {
  return T(U64(a) + U64(b));
}
template <class T>
T subtract(T a, T b) {
  return T(U64(a) - U64(b));
}
S32 add_saturating(S32 a, S32 b) {
  return saturate(S64{a} + b);
}
S32 subtract_saturating(S32 a, S32 b) {
  return saturate(S64{a} - b);
}
template <class T>
T negate(T a) {
  return subtract<T>(0, a);
}
template <class T>
T absolute(T a) {
  return a < 0 ? negate(a) : a;
}
template <class T>
T minimum(T a, T b) {
  return std::min(a, b);
}
template <class T>
T maximum(T a, T b) {
  return std::max(a, b);
}
template <class T, T (*function)(T, T)>
T relu(T a, T b) {
  return std::max<T>(function(a, b), 0);
}
template <class T>
T add_difference(T a, T b, T c) {
  return add(c, a < b ? subtract(b, a) : subtract(a, b));
}

template <class T, T (*function)(T, T)>
U32 each_half(U32 a, U32 b) {
  return U32{U16(function(T(a), T(b)))} | U32{U16(function(T(a >> 16), T(b >> 16)))} << 16;
}

// The manual leaves division by zero to the machine. Hopper gives all ones, as quotient and as remainder.
template <class T>
T divide(T a, T b) {
  if (b == 0) return T(-1);
  return std::is_signed_v<T> && b == T(-1) ? negate(a) : T(a / b);
}
template <class T>
T remainder(T a, T b) {
  if (b == 0) return T(-1);
  return std::is_signed_v<T> && b == T(-1) ? T{0} : T(a % b);
}

template <class T>
Wide<T> whole_product(T a, T b) {
  return Wide<T>{a} * b;
}
template <class T>
T low_product(T a, T b) {
  return T(U64(a) * U64(b));
}
template <class T>
T high_product(T a, T b) {
  return T(whole_product(a, b) >> width<T>);
}
/// 32 bits of the 48-bit product, from bit `first` up.
template <class T, unsigned first>
T product24(T a, T b) {
  const auto low24 = [](T value) { return T(U32(value) << 8) >> 8; };
  return T(whole_product<T>(low24(a), low24(b)) >> first);
}

template <class T, auto product, class Sum = decltype(product(T{}, T{}))>
Sum multiply_add(T a, T b, Sum c) {
  return add(product(a, b), c);
}
template <S32 (*product)(S32, S32)>
S32 multiply_add_saturating(S32 a, S32 b, S32 c) {
  return add_saturating(product(a, b), c);
}

template <class T>
std::tuple<T, bool> add_carrying(T a, T b, bool carry) {
  using Unsigned = std::make_unsigned_t<T>;
  const auto sum = Wide<Unsigned>{Unsigned(a)} + Unsigned(b) + carry;
  return {T(sum), (sum >> width<T>) != 0};
}
/// As in the hardware, the flag is set when there is no borrow. That shows only if a chain mixes the two.
template <class T>
std::tuple<T, bool> subtract_carrying(T a, T b, bool carry) {
  return add_carrying<T>(a, ~b, carry);
}
template <class T, T (*product)(T, T)>
std::tuple<T, bool> multiply_add_carrying(T a, T b, T c, bool carry) {
  return add_carrying(product(a, b), c, carry);
}

enum DotProduct : U8 { signed_a = 1, signed_b = 2, high_bytes = 4 };

template <unsigned count>
U32 dot_product(Mode mode, U32 a, U32 b, U32 c) {
  const auto element = [](U32 word, unsigned index, unsigned bits, bool is_signed) {
    const U32 at_top = word << (32 - bits * (index + 1));
    return is_signed ? U32(S32(at_top) >> (32 - bits)) : at_top >> (32 - bits);
  };
  if ((mode.bits & high_bytes) != 0) b >>= 16;
  for (unsigned i = 0; i < count; ++i)
    c += element(a, i, 32 / count, (mode.bits & signed_a) != 0) *
         element(b, i, 8, (mode.bits & signed_b) != 0);
  return c;
}

/// `addc`, `subc` and `madc` read the flag, and `.cc` writes it.
struct Carry {
  Slot in;
  Slot out;
};

std::optional<Carry> take_carry(Decoder& decoder, bool initial) {
  const bool reads = decoder.syntax().opcode.ends_with('c');
  const bool writes = decoder.take("cc");
  if (!reads && !writes) return std::nullopt;
  return Carry{reads ? decoder.carry() : decoder.constant(initial),
               writes ? decoder.carry() : decoder.discard()};
}

void emit_carrying(Decoder& decoder, Handler handler, Type type, Carry carry, bool multiplies) {
  const auto operands = decoder.operands(multiplies ? 4 : 3);
  const Slot d = decoder.destination(operands[0]);
  const Slot a = decoder.source(operands[1], type);
  const Slot b = decoder.source(operands[2], type);
  if (multiplies)
    decoder.emit(handler, {d, carry.out, a, b, decoder.source(operands[3], type), carry.in});
  else
    decoder.emit(handler, {d, carry.out, a, b, carry.in});
}

template <bool subtracts>
bool decode_sum(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (const auto carry = take_carry(decoder, subtracts))
    return with_type<U32, U64, S32, S64>(type, [&]<class T>(T) {
      emit_carrying(decoder, lanewise < subtracts ? subtract_carrying<T> : add_carrying < T >>, type, *carry,
                    false);
    });
  if (type == Type::s32 && decoder.take("sat"))
    emit<subtracts ? subtract_saturating : add_saturating>(decoder);
  else if (!subtracts && (type == Type::u16x2 || type == Type::s16x2))
    emit<each_half<U16, add<U16>>>(decoder);
  else
    return with_integer(type, [&]<class T>(T) { emit<subtracts ? subtract<T> : add<T>>(decoder); });
  return true;
}

bool is_mad(const Decoder& decoder) {
  return decoder.syntax().opcode.starts_with("mad");
}

/// Finishes `mul`, `mad`, `mul24` or `mad24`.
template <class T, auto product>
void emit_product(Decoder& decoder) {
  if (!is_mad(decoder))
    emit<product>(decoder);
  else
    emit<multiply_add<T, product>>(decoder);
}

template <class T, T (*low)(T, T), T (*high)(T, T)>
void emit_half_product(Decoder& decoder) {
  if (take_required(decoder, {"lo", "hi"}) == 0) return emit_product<T, low>(decoder);
  if constexpr (std::is_same_v<T, S32>)
    if (is_mad(decoder) && decoder.take("sat")) return emit<multiply_add_saturating<high>>(decoder);
  emit_product<T, high>(decoder);
}

bool decode_product(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (const auto carry = is_mad(decoder) ? take_carry(decoder, false) : std::nullopt)
    return with_type<U32, U64, S32, S64>(type, [&]<class T>(T) {
      const Handler handler = take_required(decoder, {"lo", "hi"}) == 0
                                  ? lanewise<multiply_add_carrying<T, low_product<T>>>
                                  : lanewise<multiply_add_carrying<T, high_product<T>>>;
      emit_carrying(decoder, handler, type, *carry, true);
    });
  if (decoder.take("wide"))
    return with_type<U16, U32, S16, S32>(type,
                                         [&]<class T>(T) { emit_product<T, whole_product<T>>(decoder); });
  return with_integer(type,
                      [&]<class T>(T) { emit_half_product<T, low_product<T>, high_product<T>>(decoder); });
}

bool decode_product24(Decoder& decoder) {
  return with_type<U32, S32>(decoder.take_type(), [&]<class T>(T) {
    emit_half_product<T, product24<T, 0>, product24<T, 16>>(decoder);
  });
}

template <class T, bool largest>
constexpr auto extreme = largest ? maximum<T> : minimum<T>;

template <bool largest>
bool decode_extreme(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (type == Type::s32 && decoder.take("relu"))
    emit<relu<S32, extreme<S32, largest>>>(decoder);
  else if (type == Type::s16x2 && decoder.take("relu"))
    emit<each_half<S16, relu<S16, extreme<S16, largest>>>>(decoder);
  else if (type == Type::s16x2)
    emit<each_half<S16, extreme<S16, largest>>>(decoder);
  else if (type == Type::u16x2)
    emit<each_half<U16, extreme<U16, largest>>>(decoder);
  else
    return with_integer(type, [&]<class T>(T) { emit<extreme<T, largest>>(decoder); });
  return true;
}

template <unsigned count>
bool decode_dot_product(Decoder& decoder) {
  U64 mode = take_required(decoder, {"u32", "s32"}) * signed_a;
  mode |= take_required(decoder, {"u32", "s32"}) * signed_b;
  if (count == 2) mode |= take_required(decoder, {"lo", "hi"}) * high_bytes;
  emit<dot_product<count>>(decoder, mode);
  return true;
}

}  // namespace

void add_integer_instructions(InstructionTable& table) {
  table.insert({
      {"add", decode_sum<false>},
      {"addc", decode_sum<false>},
      {"sub", decode_sum<true>},
      {"subc", decode_sum<true>},
      {"mul", decode_product},
      {"mad", decode_product},
      {"madc", decode_product},
      {"mul24", decode_product24},
      {"mad24", decode_product24},
      {"sad", OXIDE_FOR_TYPES(add_difference, U16, U32, U64, S16, S32, S64)},
      {"div", OXIDE_FOR_TYPES(divide, U16, U32, U64, S16, S32, S64)},
      {"rem", OXIDE_FOR_TYPES(remainder, U16, U32, U64, S16, S32, S64)},
      {"abs", OXIDE_FOR_TYPES(absolute, S16, S32, S64)},
      {"neg", OXIDE_FOR_TYPES(negate, S16, S32, S64)},
      {"min", decode_extreme<false>},
      {"max", decode_extreme<true>},
      {"dp4a", decode_dot_product<4>},
      {"dp2a", decode_dot_product<2>},
  });
}

}  // namespace oxide::emulator
