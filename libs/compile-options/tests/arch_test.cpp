#include "oxide/arch.hpp"

#include <gtest/gtest.h>

namespace oxide {
namespace {

Arch arch(std::string_view name) {
  return Arch::parse(name).value_or(Arch{.level = 0});
}

TEST(Arch, ReadsBothSpellings) {
  EXPECT_EQ(arch("compute_90a").sm(), "sm_90a");
  EXPECT_EQ(arch("sm_120f").compute(), "compute_120f");
  EXPECT_FALSE(Arch::parse("sm_91"));
  EXPECT_FALSE(Arch::parse("sm_80a"));
}

TEST(Arch, PlainRunsOnLaterGpusFamilyWithinItAndChipOnItAlone) {
  EXPECT_TRUE(arch("sm_80").runs_on(120));
  EXPECT_FALSE(arch("sm_90").runs_on(89));
  EXPECT_TRUE(arch("sm_100f").runs_on(103));
  EXPECT_FALSE(arch("sm_100f").runs_on(120));
  EXPECT_TRUE(arch("sm_90a").runs_on(90));
  EXPECT_FALSE(arch("sm_90a").runs_on(100));
}

TEST(Arch, IncludesOnlyFeaturesThatItHas) {
  EXPECT_TRUE(arch("sm_103a").includes(arch("sm_100f")));
  EXPECT_TRUE(arch("sm_103a").includes(arch("sm_90")));
  EXPECT_FALSE(arch("sm_103a").includes(arch("sm_100a")));
  EXPECT_FALSE(arch("sm_103").includes(arch("sm_100f")));
  EXPECT_FALSE(arch("sm_100f").includes(arch("sm_100a")));
}

}  // namespace
}  // namespace oxide
