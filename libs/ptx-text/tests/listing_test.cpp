#include <gmock/gmock.h>

#include <oxide/ptx_text/diff.hpp>
#include <oxide/ptx_text/listing.hpp>
#include <oxide/ptx_text/mix.hpp>
#include <random>
#include <sstream>

namespace oxide::ptx_text {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(Ptx, ListsTheKernelThenWhatItCalls) {
  const Module module = read_module(".func f() { call f; } .func g() { ret; } .entry k() { call f; }");
  EXPECT_EQ(ptx_listing(module, "k"), ".entry k() { call f; }\n\n.func f() { call f; }\n");
  EXPECT_EQ(ptx_listing(module, "absent"), "");
}

TEST(Ptx, NormalizesWhatBackendsNumberAndSpace) {
  const std::string expected =
      ".entry k(\n .param .u64 a,\n .param .u32 b)\n{\n$L:\n  ld.param.b32 %r, [b];\n  mov.b64 %rd, "
      "%clock64;\n"
      "  ld.s8 %r, [%rd];\n  max.u32 %r, %r, 1;\n  @!%p bra $L;\n}\n";
  EXPECT_EQ(normalize_ptx(R"(.entry k(.param .u64 a, .param .u32 b) { .reg .f32 %f<9>; .reg .b64 %rd<2>;
                             .reg .pred %p<2>; .loc 1 2 3
                             $L__tmp0: $L__BB0_1: ld.param.u32 %f8,[b+0]; // why
                             mov.u64 %rd1,
                                %clock64; ld.s8 %f1, [%rd1]; max.u32 %f1, %f1, 1; @!%p1 bra $L__BB0_1; })"),
            expected);
}

TEST(Ptx, CountsByOpcodeAndClass) {
  const Mix mix = ptx_mix(R"(.entry k() { .reg .b32 a; l: ld.global.v4.f32 {a,a,a,a}, [a]; @p add.f32 a, a, a;
      add.s32 a, a, 1; add.s32 a, a, 1; st.shared::cta.u8 [a], a; ld.u8 a, [a]; bar.sync 0; nanosleep.u32 1; ret; })");
  EXPECT_EQ(mix.total, 9);
  EXPECT_EQ(mix.opcodes.at("add.s32"), 2);
  EXPECT_THAT(mix.classes,
              ElementsAre(Pair("barrier", 1), Pair("branch", 1), Pair("float", 1), Pair("generic", 1),
                          Pair("global", 1), Pair("integer", 2), Pair("other", 1), Pair("shared", 1)));
}

constexpr std::string_view disassembly = R"(
	.section	.text.k2,"ax",@progbits
k2:
        /*0000*/                   EXIT ;
	.section	.text.k,"ax",@progbits
	.sectionflags	@""
        .global         k
k:
.text.k:
        /*0000*/                   IMAD.MOV.U32 R11, RZ, RZ, 0x10 ;
.L_x_3:
        /*0010*/              @!P0 LDG.E R2, desc[UR6][R2.64] ;   /* 0x000fe20000000800 */
        /*0020*/                   CALL.ABS.NOINC `(f) ;
        /*0030*/               @P1 BRA `(.L_x_3) ;
.L_x_4:
        /*0040*/                   BRA `(.L_x_4);
        /*0050*/                   NOP;
.L_x_5:
	.section	.text.f,"ax",@progbits
f:
        /*0000*/                   IMAD R0, R13.reuse, -0x8, R0 ;
	.section	.nv.global.init,"aw",@progbits
table:
        /*0000*/ 	.byte	0x00
)";

TEST(Sass, ListsNormalizesAndCounts) {
  EXPECT_EQ(sass_listing(disassembly, "k2"), "k2:\n  /*0000*/  EXIT;\n");
  EXPECT_EQ(sass_listing(disassembly, "table"), "");
  const std::string listing = sass_listing(disassembly, "k");
  EXPECT_EQ(normalize_sass(listing),
            "k:\n  IMAD.MOV.U32 R, RZ, RZ, 0x10\n.L:\n  @!P LDG.E R, desc[UR][R.64]\n  CALL.ABS.NOINC `(f)\n"
            "  @P BRA `(.L)\nf:\n  IMAD R, R, -0x8, R\n");
  EXPECT_THAT(sass_mix(listing).classes,
              ElementsAre(Pair("branch", 2), Pair("global", 1), Pair("integer", 1), Pair("move", 1)));
}

TEST(Diff, WritesUnifiedHunks) {
  EXPECT_EQ(unified_diff("a\n", "a\n"), "");
  EXPECT_EQ(unified_diff("", "a\n"), "@@ -0,0 +1,1 @@\n+a\n");
  EXPECT_EQ(unified_diff("a\n1\n2\n3\n4\n5\n6\n7\n8\nb\n", "A\n1\n2\n3\n4\n5\n6\n7\n8\n"),
            "@@ -1,4 +1,4 @@\n-a\n+A\n 1\n 2\n 3\n@@ -7,4 +7,3 @@\n 6\n 7\n 8\n-b\n");
}

std::string patched(const std::string& before, const std::string& diff) {
  std::istringstream old_lines(before);
  std::istringstream edits(diff);
  std::string after;
  std::string line;
  int next = 1;
  for (std::string edit; std::getline(edits, edit);) {
    if (edit.starts_with("@@")) {
      for (; next < std::stoi(edit.substr(4)) && std::getline(old_lines, line); ++next) after += line + '\n';
      continue;
    }
    if (edit[0] != '-') after += edit.substr(1) + '\n';
    if (edit[0] == '+') continue;
    ++next;
    if (!std::getline(old_lines, line) || line != edit.substr(1)) return "does not apply";
  }
  while (std::getline(old_lines, line)) after += line + '\n';
  return after;
}

TEST(Diff, AppliesAtAnySize) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 random(1);
  const auto text = [&](int lines) {
    std::string result;
    while (lines-- > 0) result += std::to_string(random() % 20) + '\n';
    return result;
  };
  for (const auto& [left, right] :
       {std::pair{9, 30}, {300, 280}, {5000, 4000}, {2000, 9000}, {70000, 70000}}) {
    const std::string before = text(left);
    const std::string after = text(right);
    EXPECT_TRUE(patched(before, unified_diff(before, after)) == after)
        << left << " and " << right << " lines";
  }
}

}  // namespace
}  // namespace oxide::ptx_text
