#include "isa/rounding.hpp"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <random>

namespace oxide::emulator {
namespace {

using enum Rounding;
constexpr std::array ieee_roundings{nearest_even, toward_zero, down, up};
constexpr double infinity = std::numeric_limits<double>::infinity();

using Four = std::array<std::uint64_t, 4>;

Four in_each_rounding(FloatFormat format, double value) {
  return {narrow(format, value, nearest_even), narrow(format, value, toward_zero),
          narrow(format, value, down), narrow(format, value, up)};
}

/// The volatile accesses keep the conversion where the host's rounding is set.
template <class To, class From>
To host_cast(From value, Rounding rounding) {
  const HostRounding host(rounding);
  const volatile From in = value;
  const volatile To out = static_cast<To>(in);
  return out;
}

TEST(Widen, GivesThePublishedLimits) {
  EXPECT_EQ(from_f16(0x7bff), 65504);
  EXPECT_EQ(from_f16(0x8001), -0x1p-24);
  EXPECT_EQ(from_f16(0xfc00), -infinity);
  EXPECT_EQ(from_bf16(0x4049), 3.140625);
  EXPECT_EQ(widen(e4m3_format, 0x7e), 448);
  EXPECT_EQ(widen(e4m3_format, 0x01), 0x1p-9);
  EXPECT_TRUE(std::isnan(widen(e4m3_format, 0xff)));
  EXPECT_EQ(widen(e5m2_format, 0x7b), 57344);
}

TEST(Narrow, UndoesWiden) {
  for (const FloatFormat format : {e4m3_format, e5m2_format, f16_format, bf16_format}) {
    for (std::uint64_t bits = 0; bits < 2 * format.sign(); ++bits) {
      const double value = widen(format, bits);
      ASSERT_EQ(narrow(format, value), std::isnan(value) ? format.canonical_nan() : bits);
    }
  }
}

TEST(Narrow, RoundsTiesAndTheEndsOfTheRange) {
  EXPECT_EQ(in_each_rounding(f16_format, 2049), (Four{0x6800, 0x6800, 0x6800, 0x6801}));
  EXPECT_EQ(in_each_rounding(f16_format, -2051), (Four{0xe802, 0xe801, 0xe802, 0xe801}));
  EXPECT_EQ(in_each_rounding(f16_format, 65519), (Four{0x7bff, 0x7bff, 0x7bff, 0x7c00}));
  EXPECT_EQ(in_each_rounding(f16_format, 65520), (Four{0x7c00, 0x7bff, 0x7bff, 0x7c00}));
  EXPECT_EQ(in_each_rounding(f16_format, -1e300), (Four{0xfc00, 0xfbff, 0xfc00, 0xfbff}));
  EXPECT_EQ(in_each_rounding(f16_format, 0x1p-25), (Four{0, 0, 0, 1}));
  EXPECT_EQ(in_each_rounding(f16_format, -0x1p-1074), (Four{0x8000, 0x8000, 0x8001, 0x8000}));
  EXPECT_EQ(narrow(f16_format, 2049, nearest_away), 0x6801);
}

TEST(Narrow, Saturates) {
  EXPECT_EQ(narrow(f16_format, -infinity, nearest_even, Overflow::largest_finite), 0xfbff);
  EXPECT_EQ(narrow(e5m2_format, 61440, nearest_even, Overflow::largest_finite), 0x7b);
  EXPECT_EQ(narrow(e4m3_format, 480), 0x7e);
}

TEST(Narrow, AgreesWithTheHostOnFloats) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int i = 0; i < 20000; ++i) {
    const std::uint64_t integer = random() >> (random() % 64);
    const double value = std::ldexp(static_cast<double>(integer), static_cast<int>(random() % 360) - 220) *
                         (i % 2 == 0 ? 1 : -1);
    for (const Rounding rounding : ieee_roundings) {
      ASSERT_EQ(narrow(f32_format, value, rounding),
                std::bit_cast<std::uint32_t>(host_cast<float>(value, rounding)));
      const auto negative = ~static_cast<std::int64_t>(integer >> 1);
      ASSERT_EQ(integer_to_float(f64_format, true, (integer >> 1) + 1, rounding),
                std::bit_cast<std::uint64_t>(host_cast<double>(negative, rounding)));
    }
  }
}

TEST(IntegerToFloat, RoundsOnce) {
  // By way of a double, this would become a tie and go down.
  EXPECT_EQ(integer_to_float(f32_format, false, 0x8000'0080'0000'0001, nearest_even), 0x5f000001);
  EXPECT_EQ(integer_to_float(f16_format, false, 65520, nearest_even), 0x7c00);
}

TEST(StickySum, BreaksATieThatADoubleCannot) {
  EXPECT_EQ(to_bf16(sticky_sum(257, 0x1p-100)), 0x4381);
  EXPECT_EQ(to_bf16(sticky_sum(259, -0x1p-100)), 0x4381);
  EXPECT_EQ(to_bf16(sticky_sum(257, 0)), 0x4380);
}

TEST(RoundToIntegral, TakesTiesToEvenAndKeepsTheSignOfZero) {
  EXPECT_EQ(round_to_integral(2.5, nearest_even), 2);
  EXPECT_EQ(round_to_integral(-2.5, down), -3);
  EXPECT_EQ(round_to_integral(-2.5, toward_zero), -2);
  EXPECT_EQ(std::bit_cast<std::uint64_t>(round_to_integral(-0.5, up)), f64_format.sign());
}

TEST(DefaultFloatEnvironment, HidesAndRestoresTheHostProgramsRounding) {
  const HostRounding program(up);
  {
    const DefaultFloatEnvironment environment;
    EXPECT_EQ(std::fegetround(), FE_TONEAREST);
  }
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
}

}  // namespace
}  // namespace oxide::emulator
