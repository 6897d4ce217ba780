// Pairs PTX's integer types with C++'s, so that a function's signature describes its instruction.
#pragma once

#include <limits>

#include "isa/decoder.hpp"
#include "isa/lanewise.hpp"

namespace oxide::emulator::integers {

using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using S16 = std::int16_t;
using S32 = std::int32_t;
using S64 = std::int64_t;

template <class T>
constexpr unsigned width = 8 * sizeof(T);

/// An unsigned type stands for the untyped bits of its size, which a literal of any kind fits.
template <class T>
constexpr ptx::Type type_of() {
  using enum ptx::Type;
  constexpr std::array types =
      std::is_signed_v<T> ? std::array{s8, s16, s32, s64} : std::array{b8, b16, b32, b64};
  return std::is_same_v<T, bool> ? pred : types[std::countr_zero(sizeof(T))];
}

/// `b32` for `u32`, and so on. Other types are unchanged.
constexpr ptx::Type unsigned_as_bits(ptx::Type type) {
  using enum ptx::Type;
  switch (type) {
    case u8: return b8;
    case u16: return b16;
    case u32: return b32;
    case u64: return b64;
    default: return type;
  }
}

/// Calls `body(T{})` for the one of `Ts` that stands for `type`. False if none does.
template <class... Ts, class Body>
bool with_type(ptx::Type type, Body body) {
  return ((unsigned_as_bits(type) == type_of<Ts>() && (body(Ts{}), true)) || ...);
}

template <class Body>
bool with_integer(ptx::Type type, Body body) {
  return with_type<U16, U32, U64, S16, S32, S64>(type, body);
}

template <class... Args>
void emit_with_sources(Decoder& decoder, Handler handler, U64 mode) {
  const auto operands = decoder.operands(1 + sizeof...(Args));
  auto next = operands.begin();
  decoder.emit(handler, {decoder.destination(*next), decoder.source(*++next, type_of<Args>())...}, mode);
}

template <class Result, class... Args>
constexpr auto emitter(Result (* /*signature*/)(Args...)) {
  return emit_with_sources<Args...>;
}
template <class Result, class... Args>
constexpr auto emitter(Result (* /*signature*/)(Mode, Args...)) {
  return emit_with_sources<Args...>;
}

/// For an instruction whose operands are the function's result, then its arguments.
template <auto function>
void emit(Decoder& decoder, U64 mode = 0) {
  emitter(function)(decoder, lanewise<function>, mode);
}

/// The index of the modifier, which the instruction must have.
inline unsigned take_required(Decoder& decoder, std::initializer_list<std::string_view> modifiers) {
  const auto index = decoder.take_one_of(modifiers);
  if (!index) Decoder::unknown("it needs a modifier such as ." + std::string(*modifiers.begin()));
  return *index;
}

/// Like Decoder::destination, for both halves of `p|q`. A lone `p` has its `q` discarded.
inline std::array<Slot, 2> destinations(Decoder& decoder, const ptx::Operand& operand) {
  if (operand.kind != ptx::Operand::Kind::pair) return {decoder.destination(operand), decoder.discard()};
  if (operand.elements.size() != 2) Decoder::unknown("a pair has two parts");
  return {decoder.destination(operand.elements[0]), decoder.destination(operand.elements[1])};
}

}  // namespace oxide::emulator::integers

/// A family's entry for `function<T>`, where T is whichever of the listed types the instruction names.
#define OXIDE_FOR_TYPES(function, ...)                                                                   \
  [](Decoder& decoder) {                                                                                 \
    return with_type<__VA_ARGS__>(decoder.take_type(), [&]<class T>(T) { emit<function<T>>(decoder); }); \
  }
