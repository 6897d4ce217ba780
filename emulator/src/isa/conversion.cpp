// `cvt` and `cvt.pack`.
#include "isa/float_rules.hpp"

namespace oxide::emulator {
namespace {

using ptx::Type;

struct IntegerFormat {
  std::uint8_t width = 0;
  bool is_signed = false;

  std::uint64_t top_bit() const { return std::uint64_t{1} << (width - 1); }
  std::uint64_t highest() const { return is_signed ? top_bit() - 1 : top_bit() | (top_bit() - 1); }
  std::int64_t lowest() const { return is_signed ? static_cast<std::int64_t>(-top_bit()) : 0; }
  /// The low bits, as a register holds them.
  std::uint64_t extend(std::uint64_t bits) const {
    const int spare = 64 - width;
    return is_signed ? static_cast<std::int64_t>(bits << spare) >> spare : bits << spare >> spare;
  }
  bool is_negative(std::uint64_t bits) const { return is_signed && (bits & top_bit()) != 0; }
};

struct Format {
  Type type;
  IntegerFormat integer;  ///< Its width is 0 for a float.
  FloatFormat real;
  bool packed = false;

  bool is_integer() const { return integer.width != 0; }
};

constexpr std::array formats{
    Format{Type::u8, {8, false}},
    Format{Type::u16, {16, false}},
    Format{Type::u32, {32, false}},
    Format{Type::u64, {64, false}},
    Format{Type::s8, {8, true}},
    Format{Type::s16, {16, true}},
    Format{Type::s32, {32, true}},
    Format{Type::s64, {64, true}},
    Format{Type::f16, {}, f16_format},
    Format{Type::bf16, {}, bf16_format},
    Format{Type::tf32, {}, tf32_format},
    Format{Type::f32, {}, f32_format},
    Format{Type::f64, {}, f64_format},
    Format{Type::f16x2, {}, f16_format, true},
    Format{Type::bf16x2, {}, bf16_format, true},
    Format{Type::e4m3x2, {}, e4m3_format, true},
    Format{Type::e5m2x2, {}, e5m2_format, true},
};

/// One `cvt`, as kept in its `mode`.
struct Conversion {
  std::uint8_t to_index = 0;
  std::uint8_t from_index = 0;
  Rounding rounding = Rounding::nearest_even;
  bool to_integral = false;
  bool ftz = false;
  bool sat = false;
  bool relu = false;
  Overflow overflow = Overflow::infinity;

  static Conversion of(Mode mode) { return std::bit_cast<Conversion>(mode.bits); }
  const Format& to() const { return formats[to_index]; }
  const Format& from() const { return formats[from_index]; }
};

// Between integers.

std::uint64_t clamp(IntegerFormat to, IntegerFormat from, std::uint64_t a) {
  const std::uint64_t value = from.extend(a);
  if (from.is_negative(a)) return std::max(static_cast<std::int64_t>(value), to.lowest());
  return std::min(value, to.highest());
}

std::uint64_t integer_from_integer(Mode mode, std::uint64_t a) {
  const auto conversion = Conversion::of(mode);
  const IntegerFormat to = conversion.to().integer;
  const IntegerFormat from = conversion.from().integer;
  return conversion.sat ? clamp(to, from, a) : to.extend(from.extend(a));
}

template <class T>
T identity(T a) {
  return a;
}

/// Address arithmetic is full of conversions that only extend the narrower type.
Handler integer_handler(Conversion conversion) {
  const Format& to = conversion.to();
  const Format& from = conversion.from();
  if (conversion.sat) return lanewise<integer_from_integer>;
  const Type narrower = to.integer.width <= from.integer.width ? to.type : from.type;
  if (narrower == Type::u32) return lanewise<identity<std::uint32_t>>;
  if (narrower == Type::s32) return lanewise<identity<std::int32_t>>;
  if (narrower == Type::u16) return lanewise<identity<std::uint16_t>>;
  if (narrower == Type::u8) return lanewise<identity<std::uint8_t>>;
  return lanewise<integer_from_integer>;
}

// To and from floats.

/// `.ftz` touches only f32 operands and results, and an H100 ignores it on the way to f16.
double read_float(Conversion conversion, std::uint64_t a) {
  const FloatFormat from = conversion.from().real;
  const bool flush = conversion.ftz && from == f32_format && conversion.to().type != Type::f16;
  double value = widen(from, flush ? flushed(from, a) : a);
  if (conversion.to_integral && !std::isnan(value)) value = round_to_integral(value, conversion.rounding);
  return value;
}

std::uint64_t integer_from_float(Mode mode, std::uint64_t a) {
  const auto conversion = Conversion::of(mode);
  const IntegerFormat to = conversion.to().integer;
  const double value = read_float(conversion, a);
  if (std::isnan(value))
    return nan_sets_top_bit(to.width, conversion.from().real) ? to.extend(to.top_bit()) : 0;
  if (value <= static_cast<double>(to.lowest())) return to.lowest();
  if (value >= static_cast<double>(to.highest())) return to.highest();
  return to.is_signed ? static_cast<std::int64_t>(value) : static_cast<std::uint64_t>(value);
}

std::uint64_t float_from_integer(Mode mode, std::uint64_t a) {
  const auto conversion = Conversion::of(mode);
  const IntegerFormat from = conversion.from().integer;
  const bool negative = from.is_negative(a);
  std::uint64_t magnitude = negative ? -from.extend(a) : from.extend(a);
  if (conversion.sat) magnitude = negative || magnitude == 0 ? 0 : 1;
  return integer_to_float(conversion.to().real, negative && !conversion.sat, magnitude, conversion.rounding);
}

template <class T>
float nearest_f32(T a) {
  return static_cast<float>(a);
}

Handler float_from_integer_handler(Conversion conversion) {
  if (conversion.to().type == Type::f32 && conversion.rounding == Rounding::nearest_even && !conversion.sat) {
    if (conversion.from().type == Type::s32) return lanewise<nearest_f32<std::int32_t>>;
    if (conversion.from().type == Type::u32) return lanewise<nearest_f32<std::uint32_t>>;
  }
  return lanewise<float_from_integer>;
}

std::uint64_t float_from_float(Mode mode, std::uint64_t a) {
  const auto conversion = Conversion::of(mode);
  const FloatFormat to = conversion.to().real;
  const FloatFormat from = conversion.from().real;
  double value = read_float(conversion, a);
  if (conversion.sat) value = saturated(value);
  if (conversion.relu) value = rectified(value);
  if (std::isnan(value)) {
    // Flushing an f32 is arithmetic on it.
    if (conversion.ftz && from == f32_format) value = widen(from, from.canonical_nan());
    return converted_nan(to, from, value, !conversion.ftz && !conversion.to_integral);
  }
  const std::uint64_t result = narrow(to, value, conversion.rounding, conversion.overflow);
  const bool flush = conversion.ftz && to == f32_format && underflows(to, value, conversion.rounding);
  return flush ? result & to.sign() : result;
}

std::uint64_t pair_from_floats(Mode mode, std::uint64_t high, std::uint64_t low) {
  return float_from_float(mode, high) << Conversion::of(mode).to().real.width() | float_from_float(mode, low);
}

std::uint64_t pair_from_pair(Mode mode, std::uint64_t a) {
  return pair_from_floats(mode, a >> Conversion::of(mode).from().real.width(), a);
}

/// A tf32 is laid out as an f32 whose last bits are zero.
constexpr unsigned tf32_padding = f32_format.width() - tf32_format.width();

std::uint64_t tf32_from_float(Mode mode, std::uint64_t a) {
  return float_from_float(mode, a) << tf32_padding;
}

/// Hopper does `.rna` in integer arithmetic, which cuts a NaN's payload short, even to an infinity.
std::uint32_t tf32_rounded_away(Mode mode, float a) {
  constexpr std::uint32_t last_place = 1U << tf32_padding;
  const std::uint32_t bits =
      (std::bit_cast<std::uint32_t>(a) + (std::isfinite(a) ? last_place / 2 : 0)) & ~(last_place - 1);
  const bool step_back =
      Conversion::of(mode).overflow == Overflow::largest_finite && !std::isfinite(std::bit_cast<float>(bits));
  return step_back ? bits - last_place : bits;
}

// `cvt.pack`

constexpr std::array<IntegerFormat, 8> pack_formats{
    {{2, false}, {2, true}, {4, false}, {4, true}, {8, false}, {8, true}, {16, false}, {16, true}}};

std::uint32_t pack(Mode mode, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const IntegerFormat to = pack_formats[mode.bits];
  const auto field = [&](std::uint64_t value) {
    return IntegerFormat{to.width}.extend(clamp(to, {32, true}, value));
  };
  return static_cast<std::uint32_t>((c << to.width | field(a)) << to.width | field(b));
}

void decode_pack(Decoder& decoder) {
  const auto index = decoder.take_one_of({"u2", "s2", "u4", "s4", "u8", "s8", "u16", "s16"});
  if (!index || !decoder.take("sat") || !decoder.take("s32"))
    Decoder::unknown("it needs .sat, a narrow type and .s32");
  const bool has_rest = pack_formats[*index].width < 16;
  if (has_rest && !decoder.take("b32")) Decoder::unknown("it needs .b32");
  const auto operands = decoder.operands(has_rest ? 4 : 3);
  decoder.emit(lanewise<pack>,
               {decoder.destination(operands[0]), decoder.source(operands[1], Type::s32),
                decoder.source(operands[2], Type::s32),
                has_rest ? decoder.source(operands[3], Type::b32) : decoder.constant(0)},
               *index);
}

// Decoding.

std::uint8_t take_format(Decoder& decoder) {
  const Type type = decoder.take_type();
  for (std::size_t index = 0; index < formats.size(); ++index)
    if (formats[index].type == type) return static_cast<std::uint8_t>(index);
  Decoder::unknown("it does not convert ." + std::string(ptx::name_of(type)));
}

bool may_be_inexact(const Format& to, const Format& from) {
  return from.is_integer() || to.real.width() < from.real.width();
}

void take_rounding_of(Decoder& decoder, Conversion& conversion) {
  const Format& to = conversion.to();
  const Format& from = conversion.from();
  if (!from.is_integer() && (to.is_integer() || to.type == from.type)) {
    const auto index = decoder.take_one_of({"rni", "rzi", "rmi", "rpi"});
    if (!index && to.is_integer()) Decoder::unknown("it needs an integer rounding modifier");
    conversion.to_integral = index.has_value();
    conversion.rounding = static_cast<Rounding>(index.value_or(0));
  } else if (to.type == Type::tf32 && decoder.take("rna")) {
    conversion.rounding = Rounding::nearest_away;
  } else if (!to.is_integer()) {
    const auto rounding = take_rounding(decoder);
    if (!rounding && may_be_inexact(to, from)) Decoder::unknown("it needs a rounding modifier");
    conversion.rounding = rounding.value_or(Rounding::nearest_even);
  }
}

Conversion take_conversion(Decoder& decoder) {
  Conversion conversion;
  conversion.to_index = take_format(decoder);
  conversion.from_index = take_format(decoder);
  take_rounding_of(decoder, conversion);
  const Format& to = conversion.to();
  const Format& from = conversion.from();
  if (!to.packed && to.type != Type::tf32) {
    conversion.ftz = (to.type == Type::f32 || from.type == Type::f32) && decoder.take("ftz");
    conversion.sat = decoder.take("sat");
  }
  if (!to.is_integer() && (to.packed || (from.type == Type::f32 && may_be_inexact(to, from)))) {
    conversion.relu = conversion.rounding != Rounding::nearest_away && decoder.take("relu");
    if (decoder.take("satfinite")) conversion.overflow = Overflow::largest_finite;
  }
  return conversion;
}

/// Null if there is no such conversion.
Handler handler_of(Conversion conversion) {
  const Format& to = conversion.to();
  const Format& from = conversion.from();
  if (from.packed) return to.packed ? lanewise<pair_from_pair> : nullptr;
  if (from.type == Type::tf32) return nullptr;
  if (to.packed || to.type == Type::tf32) {
    if (from.type != Type::f32) return nullptr;
    if (to.packed) return lanewise<pair_from_floats>;
    return conversion.rounding == Rounding::nearest_away ? lanewise<tf32_rounded_away>
                                                         : lanewise<tf32_from_float>;
  }
  if (to.is_integer()) return from.is_integer() ? integer_handler(conversion) : lanewise<integer_from_float>;
  return from.is_integer() ? float_from_integer_handler(conversion) : lanewise<float_from_float>;
}

bool decode(Decoder& decoder) {
  if (decoder.take("pack")) {
    decode_pack(decoder);
    return true;
  }
  const Conversion conversion = take_conversion(decoder);
  const Handler handler = handler_of(conversion);
  if (handler == nullptr) Decoder::unknown("it does not convert between these types");
  const unsigned sources = conversion.to().packed && !conversion.from().packed ? 2 : 1;
  emit_with_sources(decoder, handler, conversion.from().type, sources,
                    std::bit_cast<std::uint64_t>(conversion));
  return true;
}

}  // namespace

void add_conversion_instructions(InstructionTable& table) {
  table.emplace("cvt", decode);
}

}  // namespace oxide::emulator
