#include "isa/rounding.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace oxide::emulator {
namespace {

constexpr std::uint64_t one = 1;
constexpr int double_fraction_bits = f64_format.fraction_bits;
constexpr int double_bias = 1023;

/// Only for the exponents of normal doubles.
double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + double_bias) << double_fraction_bits);
}

/// `lost` is the fraction of a last place that does not fit, scaled by 2^64.
bool rounds_away(Rounding rounding, bool negative, bool odd, std::uint64_t lost) {
  constexpr std::uint64_t half = one << 63;
  switch (rounding) {
    case Rounding::nearest_even: return lost > half || (lost == half && odd);
    case Rounding::nearest_away: return lost >= half;
    case Rounding::down: return lost != 0 && negative;
    case Rounding::up: return lost != 0 && !negative;
    case Rounding::toward_zero: break;
  }
  return false;
}

std::uint64_t beyond_range(FloatFormat format, bool to_infinity) {
  return to_infinity && format.has_infinity ? format.infinity() : format.largest();
}

/// Rounds `significand * 2^exponent`.
std::uint64_t encode(FloatFormat format, bool negative, std::uint64_t significand, int exponent,
                     Rounding rounding, Overflow overflow) {
  const std::uint64_t sign = negative ? format.sign() : 0;
  if (significand == 0) return sign;
  const int zeros = std::countl_zero(significand);
  significand <<= zeros;
  exponent -= zeros;

  const int binade = std::max(exponent + 63, format.min_exponent());
  const int shift = binade - format.fraction_bits - exponent;
  const std::uint64_t kept = shift < 64 ? significand >> shift : 0;
  const std::uint64_t lost = shift <= 64 ? significand << (64 - shift) : 1;
  // The leading bit of `kept`, and any carry out of it, add to the exponent field.
  const std::uint64_t magnitude =
      (static_cast<std::uint64_t>(binade - format.min_exponent()) << format.fraction_bits) + kept +
      (rounds_away(rounding, negative, (kept & 1) != 0, lost) ? 1 : 0);
  if (magnitude <= format.largest()) return sign | magnitude;
  return sign | beyond_range(format, overflow == Overflow::infinity &&
                                         rounds_away(rounding, negative, true, ~std::uint64_t{0}));
}

}  // namespace

double widen(FloatFormat format, std::uint64_t bits) {
  if (format == f64_format) return std::bit_cast<double>(bits);
  const std::uint64_t sign = (bits & format.sign()) != 0 ? f64_format.sign() : 0;
  const std::uint64_t magnitude = bits & (format.sign() - 1);
  const std::uint64_t leading = one << format.fraction_bits;
  const std::uint64_t fraction = magnitude & (leading - 1);
  if (magnitude > format.largest())
    return std::bit_cast<double>(sign | f64_format.infinity() |
                                 fraction << (double_fraction_bits - format.fraction_bits));

  const int field = static_cast<int>(magnitude >> format.fraction_bits);
  const auto significand = static_cast<std::int64_t>(field == 0 ? fraction : leading | fraction);
  const int exponent = std::max(field - 1, 0) + format.min_exponent() - format.fraction_bits;
  const double value = static_cast<double>(significand) * power_of_two(exponent);
  return std::bit_cast<double>(sign | std::bit_cast<std::uint64_t>(value));
}

std::uint64_t narrow(FloatFormat format, double value, Rounding rounding, Overflow overflow) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const bool negative = (bits & f64_format.sign()) != 0;
  const std::uint64_t magnitude = bits & ~f64_format.sign();
  if (magnitude > f64_format.infinity()) return format.canonical_nan();
  if (magnitude == f64_format.infinity())
    return (negative ? format.sign() : 0) | beyond_range(format, overflow == Overflow::infinity);

  constexpr std::uint64_t leading = one << double_fraction_bits;
  const int field = static_cast<int>(magnitude >> double_fraction_bits);
  const std::uint64_t significand = (magnitude & (leading - 1)) | (field == 0 ? 0 : leading);
  return encode(format, negative, significand, std::max(field, 1) - double_bias - double_fraction_bits,
                rounding, overflow);
}

std::uint64_t integer_to_float(FloatFormat format, bool negative, std::uint64_t magnitude,
                               Rounding rounding) {
  return encode(format, negative, magnitude, 0, rounding, Overflow::infinity);
}

double round_to_integral(double value, Rounding rounding) {
  switch (rounding) {
    case Rounding::toward_zero: return std::trunc(value);
    case Rounding::down: return std::floor(value);
    case Rounding::up: return std::ceil(value);
    case Rounding::nearest_away: return std::round(value);
    case Rounding::nearest_even: break;
  }
  return std::nearbyint(value);
}

double sticky_sum(double a, double b) {
  const double sum = a + b;
  if (!std::isfinite(sum)) return sum;
  // Knuth's two-sum: `error` is exactly what the addition lost.
  const double b_part = sum - a;
  const double error = (a - (sum - b_part)) + (b - b_part);
  const auto bits = std::bit_cast<std::uint64_t>(sum);
  if (error == 0 || (bits & 1) != 0) return sum;
  return std::bit_cast<double>(std::signbit(error) == std::signbit(sum) ? bits + 1 : bits - 1);
}

HostRounding::HostRounding(Rounding rounding) : directed_(rounding != Rounding::nearest_even) {
  constexpr std::array modes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  if (directed_) std::fesetround(modes.at(static_cast<std::size_t>(rounding)));
}

HostRounding::~HostRounding() {
  if (directed_) std::fesetround(FE_TONEAREST);
}

}  // namespace oxide::emulator
