// Binary float formats, exact rounding between them, and the host's floating-point environment.
#pragma once

#include <cfenv>
#include <cstdint>

namespace oxide::emulator {

/// In the order of `.rn`, `.rz`, `.rm`, `.rp`, `.rna`.
enum class Rounding : std::uint8_t { nearest_even, toward_zero, down, up, nearest_away };

/// What becomes of an infinity, and of a value that would round to one.
enum class Overflow : std::uint8_t { infinity, largest_finite };

struct FloatFormat {
  std::uint8_t exponent_bits;
  std::uint8_t fraction_bits;
  bool has_infinity = true;  ///< If not, only all ones is a NaN.

  constexpr bool operator==(const FloatFormat&) const = default;
  constexpr unsigned width() const { return 1U + exponent_bits + fraction_bits; }
  /// The exponent of the smallest normal value.
  constexpr int min_exponent() const { return 2 - (1 << (exponent_bits - 1)); }
  constexpr std::uint64_t sign() const { return std::uint64_t{1} << (width() - 1); }
  constexpr std::uint64_t infinity() const { return sign() - (std::uint64_t{1} << fraction_bits); }
  constexpr std::uint64_t canonical_nan() const { return sign() - 1; }
  constexpr std::uint64_t largest() const { return (has_infinity ? infinity() : canonical_nan()) - 1; }
};

constexpr FloatFormat e4m3_format{4, 3, false};
constexpr FloatFormat e5m2_format{5, 2};
constexpr FloatFormat f16_format{5, 10};
constexpr FloatFormat bf16_format{8, 7};
constexpr FloatFormat tf32_format{8, 10};
constexpr FloatFormat f32_format{8, 23};
constexpr FloatFormat f64_format{11, 52};

/// The exact value of the low bits of `bits`. A NaN keeps its sign and payload, and stays signalling.
double widen(FloatFormat format, std::uint64_t bits);

/// Rounds once. A NaN becomes the format's canonical one. A format with no infinity always saturates.
std::uint64_t narrow(FloatFormat format, double value, Rounding rounding = Rounding::nearest_even,
                     Overflow overflow = Overflow::infinity);

std::uint64_t integer_to_float(FloatFormat format, bool negative, std::uint64_t magnitude, Rounding rounding);

/// Keeps the sign of a zero result. Needs the default environment.
double round_to_integral(double value, Rounding rounding);

/// `a + b` with any lost bits gathered in the last one, so that `narrow` rounds it as it would the exact sum.
/// Needs the default environment.
double sticky_sum(double a, double b);

inline double from_f16(std::uint16_t bits) {
  return widen(f16_format, bits);
}
inline double from_bf16(std::uint16_t bits) {
  return widen(bf16_format, bits);
}
inline std::uint16_t to_f16(double value) {
  return static_cast<std::uint16_t>(narrow(f16_format, value));
}
inline std::uint16_t to_bf16(double value) {
  return static_cast<std::uint16_t>(narrow(bf16_format, value));
}

/// While it lives, this thread rounds to nearest, keeps subnormals and never traps, whatever the host program
/// had set. Every float instruction needs that.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;
  ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

/// While it lives, the host's arithmetic rounds this way, which cannot be `nearest_away`. It starts from the
/// default environment and returns to it.
class HostRounding {
 public:
  explicit HostRounding(Rounding rounding);
  HostRounding(const HostRounding&) = delete;
  HostRounding& operator=(const HostRounding&) = delete;
  ~HostRounding();

 private:
  bool directed_;
};

}  // namespace oxide::emulator
