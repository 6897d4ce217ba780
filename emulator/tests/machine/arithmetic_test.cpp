// Results that the manual leaves open, as ptxas computes them.
#include "device.hpp"

namespace oxide::emulator {
namespace {

TEST_F(Device, FlushingComesAfterRoundingToEveryBit) {
  constexpr std::uint32_t least = 0x00800000;
  constexpr std::uint32_t minus_zero = 0x80000000;
  EXPECT_EQ(value("mul.rn.f32 %v, 0f00800000, 0f3f7fffff;"), least);
  EXPECT_EQ(value("mul.rn.ftz.f32 %v, 0f00800000, 0f3f7fffff;"), 0);
  EXPECT_EQ(value("mul.rn.ftz.f32 %v, 0f80800000, 0f3f7fffff;"), minus_zero);
  EXPECT_EQ(value("mul.rn.ftz.f32 %v, 0f00800001, 0f3f7ffffe;"), least);
  EXPECT_EQ(value("fma.rn.ftz.f32 %v, 0f00800000, 0f3f7fffff, 0f00000000;"), 0);
  EXPECT_EQ(value("fma.rn.ftz.f32 %v, 0f7f7fffff, 0f00000000, 0f00800000;"), least);
  EXPECT_EQ(value("div.rn.ftz.f32 %v, 0f00ffffff, 0f40000000;"), 0);
  EXPECT_EQ(value("rcp.rp.ftz.f32 %v, 0f7e800001;"), 0);
  EXPECT_EQ(value("rcp.rp.ftz.f32 %v, 0f7e800000;"), least);
  EXPECT_EQ(value("cvt.rn.ftz.f32.f64 %v, 0db80fffffefffffff;"), minus_zero);
  EXPECT_EQ(value("cvt.rn.ftz.f32.f64 %v, 0d380ffffff0000000;"), least);
  EXPECT_EQ(value("cvt.rp.ftz.f32.f64 %v, 0d380fffffe0000000;"), 0);
  EXPECT_EQ(value("cvt.rp.ftz.f32.f64 %v, 0d380fffffe8000000;"), least);
}

}  // namespace
}  // namespace oxide::emulator
