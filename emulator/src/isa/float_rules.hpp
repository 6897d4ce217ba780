// What the float families share: modifiers, and where a GPU goes beyond IEEE 754.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "isa/decoder.hpp"
#include "isa/lanewise.hpp"
#include "isa/rounding.hpp"

namespace oxide::emulator {

/// The modifiers of one instruction, as kept in its `mode`.
struct FloatMode {
  Rounding rounding = Rounding::nearest_even;
  bool ftz = false;
  bool sat = false;
  bool relu = false;
  bool nan = false;
  bool xorsign_abs = false;
  bool bfloat = false;  ///< For the half family: bf16 rather than f16.
  bool packed = false;  ///< For the half family: two values in a register.

  static FloatMode of(Mode mode) { return std::bit_cast<FloatMode>(mode.bits); }
  std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(*this); }
};

inline std::optional<Rounding> take_rounding(Decoder& decoder) {
  const auto index = decoder.take_one_of({"rn", "rz", "rm", "rp"});
  return index ? std::optional(static_cast<Rounding>(*index)) : std::nullopt;
}

inline void take_min_max_modifiers(Decoder& decoder, FloatMode& mode) {
  mode.nan = decoder.take("NaN");
  mode.xorsign_abs = decoder.take("xorsign");
  if (mode.xorsign_abs && !decoder.take("abs")) Decoder::unknown(".xorsign needs .abs");
}

/// Emits `d, a`, `d, a, b` or `d, a, b, c`.
inline void emit_with_sources(Decoder& decoder, Handler handler, ptx::Type type, unsigned sources,
                              std::uint64_t mode) {
  const auto operands = decoder.operands(sources + 1);
  std::array<Slot, 3> in{};
  for (unsigned i = 0; i < sources; ++i) in.at(i) = decoder.source(operands[i + 1], type);
  decoder.emit(handler, {decoder.destination(operands[0]), in[0], in[1], in[2]}, mode);
}

// NaN results. Arithmetic on f32, f16 and bf16 always gives the format's canonical NaN.

constexpr std::uint64_t f64_quiet_bit = std::uint64_t{1} << 51;
/// From an invalid operation, such as 0 * inf.
constexpr std::uint64_t f64_default_nan = 0xfff8'0000'0000'0000;
/// From `rcp.approx.ftz.f64` and `rsqrt.approx.ftz.f64`.
constexpr std::uint64_t f64_high_word_nan = 0x7fff'ffff'0000'0000;

inline float nan_result(std::initializer_list<float> /*operands*/) {
  return from_register<float>(f32_format.canonical_nan());
}

/// The last operand that is a NaN, made quiet.
inline double nan_result(std::initializer_list<double> operands) {
  std::uint64_t bits = f64_default_nan;
  for (const double operand : operands)
    if (std::isnan(operand)) bits = to_register(operand) | f64_quiet_bit;
  return from_register<double>(bits);
}

/// What `cvt` makes of `nan`, which `widen` gave. `plain` says that it has no modifier.
inline std::uint64_t converted_nan(FloatFormat to, FloatFormat from, double nan, bool plain) {
  const std::uint64_t bits = to_register(nan);
  const auto with_payload = [&](std::uint64_t wide) {
    const std::uint64_t fraction = wide & ~(f64_format.sign() | f64_format.infinity());
    return (std::signbit(nan) ? to.sign() : 0) | to.infinity() |
           fraction >> (f64_format.fraction_bits - to.fraction_bits);
  };
  const bool only_moves_bits =
      to == f32_format ? from == f32_format || from == bf16_format : to == f64_format && from == f64_format;
  if (plain && only_moves_bits) return with_payload(bits);
  if (to == f64_format || from == f64_format) return with_payload(bits | f64_quiet_bit);
  return to.canonical_nan();
}

/// Whether `cvt` to an integer of this width makes a NaN into the top bit alone, rather than zero.
inline bool nan_sets_top_bit(unsigned integer_width, FloatFormat from) {
  return integer_width == 64 || from == f64_format;
}

// Modifiers.

/// `.ftz`
inline std::uint64_t flushed(FloatFormat format, std::uint64_t bits) {
  return (bits & format.infinity()) == 0 ? bits & format.sign() : bits;
}

template <class T>
T flushed(T value) {
  return std::abs(value) < std::numeric_limits<T>::min() ? std::copysign(T{0}, value) : value;
}

/// Whether `.ftz` makes a result zero. It rounds as if the exponent had no limit, and then flushes. Twice the
/// value shows that, since it has all its bits.
inline bool underflows(FloatFormat format, double value, Rounding rounding = Rounding::nearest_even) {
  const std::uint64_t twice_least_normal = std::uint64_t{2} << format.fraction_bits;
  return (narrow(format, 2 * value, rounding) & ~format.sign()) < twice_least_normal;
}

/// `.sat`: a NaN and -0 become +0.
template <class T>
T saturated(T value) {
  return value > 0 ? std::min(value, T{1}) : T{0};
}

/// `.relu`: a NaN stays one.
inline double rectified(double value) {
  return value <= 0 ? 0.0 : value;
}

/// `min` or `max`, in which -0 is less than +0.
template <class T>
T extremum(FloatMode mode, bool greatest, T a, T b) {
  if (mode.nan ? std::isnan(a) || std::isnan(b) : std::isnan(a) && std::isnan(b)) return nan_result({a, b});
  const T sign = std::signbit(a) != std::signbit(b) ? -1 : 1;
  if (mode.xorsign_abs) {
    a = std::abs(a);
    b = std::abs(b);
  }
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  const T result = std::isnan(b) || (!std::isnan(a) && a_is_less != greatest) ? a : b;
  return mode.xorsign_abs ? std::copysign(result, sign) : result;
}

}  // namespace oxide::emulator
