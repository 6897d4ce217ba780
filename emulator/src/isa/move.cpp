// Copies between registers: whole, packed, unpacked or chosen.
#include "isa/integer_types.hpp"

namespace oxide::emulator {
namespace {

using namespace integers;
using ptx::Operand;
using ptx::Type;

template <class T>
T copy(T a) {
  return a;
}
template <class... Ts>
std::tuple<Ts...> copy_all(Ts... values) {
  return {values...};
}
template <class T>
T select(T a, T b, bool first) {
  return first ? a : b;
}
template <class T>
T select_by_integer(T a, T b, S32 c) {
  return c >= 0 ? a : b;
}
/// `lowest` is the bits of the most negative value that counts as zero.
template <class T>
T select_by_float(Mode lowest, T a, T b, U32 c) {
  constexpr U32 infinity = 0x7f800000;
  constexpr U32 minus_zero = 0x80000000;
  return c <= infinity || (c >= minus_zero && c <= lowest.bits) ? a : b;
}

// For packing, the mode is the width of a part.
U64 part(Mode bits, U64 whole, unsigned index) {
  return whole >> bits.bits * index & ((U64{1} << bits.bits) - 1);
}
U64 pack2(Mode bits, U64 a, U64 b) {
  return part(bits, a, 0) | part(bits, b, 0) << bits.bits;
}
U64 pack4(Mode bits, U64 a, U64 b, U64 c, U64 d) {
  return pack2(bits, a, b) | pack2(bits, c, d) << 2 * bits.bits;
}
std::tuple<U64, U64> unpack2(Mode bits, U64 a) {
  return {part(bits, a, 0), part(bits, a, 1)};
}
std::tuple<U64, U64, U64, U64> unpack4(Mode bits, U64 a) {
  return {part(bits, a, 0), part(bits, a, 1), part(bits, a, 2), part(bits, a, 3)};
}

std::tuple<U64, U64> pack_words(U32 a, U32 b, U32 c, U32 d) {
  return {pack2({32}, a, b), pack2({32}, c, d)};
}
std::tuple<U32, U32, U32, U32> unpack_words(U64 low, U64 high) {
  return {U32(low), U32(low >> 32), U32(high), U32(high >> 32)};
}

/// Calls `body` with the C++ type that carries the bits of `type`.
template <class Body>
bool with_carrier(Type type, Body body) {
  if (with_type<bool, S16, S32>(type, body)) return true;
  const unsigned bytes = ptx::bytes_of(type);
  return with_type<U16, U32, U64>(bytes == 2   ? Type::b16
                                  : bytes == 4 ? Type::b32
                                  : bytes == 8 ? Type::b64
                                               : type,
                                  body);
}

/// The elements of `{a, b}`, or the components of a vector register.
std::vector<Operand> elements_of(const Operand& vector, std::size_t count) {
  if (vector.kind == Operand::Kind::vector) {
    if (vector.elements.size() != count) Decoder::unknown("the vector's length does not fit");
    return vector.elements;
  }
  std::vector<Operand> components(count, vector);
  for (std::size_t index = 0; index < count; ++index) components[index].name += {'.', "xyzw"[index]};
  return components;
}

std::vector<Slot> sources_in(Decoder& decoder, const std::vector<Operand>& elements, Type type) {
  std::vector<Slot> slots;
  slots.reserve(elements.size());
  for (const Operand& element : elements) slots.push_back(decoder.source(element, type));
  return slots;
}

std::vector<Slot> destinations_in(Decoder& decoder, const std::vector<Operand>& elements) {
  std::vector<Slot> slots;
  slots.reserve(elements.size());
  for (const Operand& element : elements) slots.push_back(decoder.destination(element));
  return slots;
}

/// One instruction, since the destinations may be among the sources.
void emit_copies(Decoder& decoder, const std::vector<Slot>& d, const std::vector<Slot>& a) {
  if (d.size() == 2)
    decoder.emit(lanewise<copy_all<U64, U64>>, {d[0], d[1], a[0], a[1]});
  else
    decoder.emit(lanewise<copy_all<U64, U64, U64, U64>>, {d[0], d[1], d[2], d[3], a[0], a[1], a[2], a[3]});
}

Type part_type(Type whole, const Operand& vector) {
  const std::size_t count = vector.elements.size();
  if ((count != 2 && count != 4) || ptx::bytes_of(whole) < count)
    Decoder::unknown("the vector's length does not fit");
  return std::array{Type::b8, Type::b16, Type::b32,
                    Type::b64}[std::countr_zero(ptx::bytes_of(whole) / count)];
}

void emit_pack(Decoder& decoder, Type type, Slot d, const Operand& vector) {
  const Type parts = part_type(type, vector);
  const auto a = sources_in(decoder, vector.elements, parts);
  const U64 bits = 8 * ptx::bytes_of(parts);
  if (type == Type::b128 && a.size() == 2)
    emit_copies(decoder, {d, d + 1}, a);
  else if (type == Type::b128)
    decoder.emit(lanewise<pack_words>, {d, d + 1, a[0], a[1], a[2], a[3]});
  else if (a.size() == 2)
    decoder.emit(lanewise<pack2>, {d, a[0], a[1]}, bits);
  else
    decoder.emit(lanewise<pack4>, {d, a[0], a[1], a[2], a[3]}, bits);
}

void emit_unpack(Decoder& decoder, Type type, const Operand& vector, Slot a) {
  const U64 bits = 8 * ptx::bytes_of(part_type(type, vector));
  const auto d = destinations_in(decoder, vector.elements);
  if (type == Type::b128 && d.size() == 2)
    emit_copies(decoder, d, {a, a + 1});
  else if (type == Type::b128)
    decoder.emit(lanewise<unpack_words>, {d[0], d[1], d[2], d[3], a, a + 1});
  else if (d.size() == 2)
    decoder.emit(lanewise<unpack2>, {d[0], d[1], a}, bits);
  else
    decoder.emit(lanewise<unpack4>, {d[0], d[1], d[2], d[3], a}, bits);
}

/// `{a}` is `a`.
Operand unwrapped(const Operand& operand) {
  return operand.kind == Operand::Kind::vector && operand.elements.size() == 1 ? operand.elements[0]
                                                                               : operand;
}

bool decode_mov(Decoder& decoder) {
  const Type type = decoder.take_type();
  const Operand to = unwrapped(decoder.operands(2)[0]);
  const Operand from = unwrapped(decoder.operands(2)[1]);
  const auto whole = [&] {
    return type == Type::b128 ? decoder.wide_destination(to) : decoder.destination(to);
  };
  if (const auto length = decoder.take_one_of({"v2", "v4"})) {
    if (type == Type::b128) return false;
    const std::size_t count = 2U << *length;
    emit_copies(decoder, destinations_in(decoder, elements_of(to, count)),
                sources_in(decoder, elements_of(from, count), type));
  } else if (from.kind == Operand::Kind::vector) {
    emit_pack(decoder, type, whole(), from);
  } else if (to.kind == Operand::Kind::vector) {
    emit_unpack(decoder, type, to, decoder.source(from, type));
  } else {
    const Slot d = whole();
    const Slot a = decoder.source(from, type);
    if (type != Type::b128)
      return with_carrier(type, [&]<class T>(T) { decoder.emit(lanewise<copy<T>>, {d, a}); });
    emit_copies(decoder, {d, d + 1}, {a, a + 1});
  }
  return true;
}

void emit_choice(Decoder& decoder, Handler handler, Type type, Type condition, U64 mode = 0) {
  const auto operands = decoder.operands(4);
  decoder.emit(handler,
               {decoder.destination(operands[0]), decoder.source(operands[1], type),
                decoder.source(operands[2], type), decoder.source(operands[3], condition)},
               mode);
}

bool decode_selp(Decoder& decoder) {
  const Type type = decoder.take_type();
  return with_carrier(type, [&]<class T>(T) { emit_choice(decoder, lanewise<select<T>>, type, Type::pred); });
}

bool decode_slct(Decoder& decoder) {
  const Type type = decoder.take_type();
  const bool by_float = take_required(decoder, {"s32", "f32"}) == 1;
  return with_carrier(type, [&]<class T>(T) {
    if (by_float)
      emit_choice(decoder, lanewise<select_by_float<T>>, type, Type::f32,
                  decoder.take("ftz") ? 0x807fffff : 0x80000000);
    else
      emit_choice(decoder, lanewise<select_by_integer<T>>, type, Type::s32);
  });
}

}  // namespace

void add_move_instructions(InstructionTable& table) {
  table.insert({
      {"mov", decode_mov},
      {"selp", decode_selp},
      {"slct", decode_slct},
  });
}

}  // namespace oxide::emulator
