// Configs as people save them: each gives the clean file's stages, or a message that names the cause.
#include <gtest/gtest.h>

#include <boost/locale/encoding_utf.hpp>

#include "fixture.hpp"

namespace oxide::core::test {
namespace {

constexpr const char* clean = R"(version: 1
settings:
  arch: sm_90
  n: 1000000
matrix:
  size: [1000000, 2]
stages:
  a:
    use: source
    with:
      text: |
        été
        x
      count: ${n / 1000000 + size}
      fast: true
      grid: [1000000, 2]
      save: out ${size + 0} é.npy
      args:
        x: { zeros: 1000000 }
        y: { zeros: 1000000 }
)";

std::string stages_of(const std::string& yaml, const Names& sets = {}) {
  std::string text;
  for (const Stage& stage : graph_of(yaml, sets).stages) text += show(stage.options) + "\n";
  return text;
}

std::string utf16(const std::string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(text)) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST(Saved, CleanFile) {
  const std::string rest = " fast=true grid=(1000000 2) save=/no-such-folder/out ";
  const std::string end = " é.npy args=(x=(zeros=1000000 seed=7) y=(zeros=1000000 seed=7)) arch=sm_90)\n";
  EXPECT_EQ(stages_of(clean), concat("(text=été\nx\n count=1000001", rest, 1000000, end,
                                     "(text=été\nx\n count=3", rest, 2, end));
}

TEST(Saved, EncodingsAndLayouts) {
  const std::string text = clean;
  const std::string windows = "\uFEFF" + replaced(text, "\n", "\r\n");
  for (const std::string& saved :
       {windows, replaced(text, "\n", "\r"), utf16(windows, false), utf16(windows, true),
        "---\n" + text + "...\n", "%YAML 1.2\n---\n" + text + "---\n", text.substr(0, text.size() - 1),
        replaced(text, ": ", ":\t"), replaced(text, "true\n", "true \t# “comment”\n\n"),
        replaced(replaced(text, "x: {", "x: &x {"), "y: { zeros: 1000000 }", "y: *x"),
        replaced(replaced(text, "x: {", "x: &x {"), "y: { zeros: 1000000 }",
                 "y: { <<: [*x, { zeros: 1 }] }")}) {
    EXPECT_EQ(stages_of(saved), stages_of(clean)) << saved;
  }
}

TEST(Saved, SpellingsOfValues) {
  for (const std::string number :
       {"1e6", "1E+6", "1.0e+06", "1_000_000", "1000000.0", "0xF4240", "'1e6'", "\"1000000\""}) {
    const std::string saved = replaced(replaced(clean, "1000000", number), "/ " + number, "/ 1e6");
    EXPECT_EQ(stages_of(saved), stages_of(clean)) << number;
    EXPECT_EQ(stages_of(clean, {"n=" + number, "a.args.x.zeros=" + number, "size=[" + number + ", 2]"}),
              stages_of(clean))
        << number;
  }
  EXPECT_EQ(stages_of(replaced(replaced(clean, "sm_90", "SM_90"), "true", "'Yes'")), stages_of(clean));
}

TEST(Saved, ExcludeDoesNotMissAnotherSpelling) {
  const std::string yaml =
      "matrix: { arch: [sm_80, sm_90], count: [1000, 2] }\nexclude: { arch: sm_90, count: 1e3 }\n" +
      with_stages("  a: { use: source }");
  EXPECT_EQ(graph_of(yaml, {"count=[1_000, 2]"}).stages.size(), 3U);
  EXPECT_EQ(complaint(yaml, {"arch=SM_90"}),
            "2: the axis 'arch' has 'SM_90', but 'exclude' has 'sm_90' | spell both alike");
  EXPECT_EQ(complaint(yaml, {"arch=compute_90"}),
            "2: the axis 'arch' has 'compute_90', but 'exclude' has 'sm_90' | spell both alike");
}

TEST(Saved, WhatCannotBeRead) {
  EXPECT_EQ(complaint(replaced(clean, "é", "\xE9")),
            "12: this is not UTF-8 text | save the config as plain UTF-8 text");
  EXPECT_EQ(error_of(utf16(clean, false)).fix, "save the config as plain UTF-8 text");
  EXPECT_EQ(error_of(replaced(clean, "\n  ", "\n\t")).fix, "indent with spaces, not tabs");
  EXPECT_EQ(error_of(concat(clean, "---\n", clean)).text, "a second YAML document starts here");
  EXPECT_EQ(error_of(replaced(clean, "n: 1000000", "n: 1,000,000")).text,
            "arithmetic needs integers, but the setting 'n' is '1,000,000'");
}

TEST(Saved, KeysAreKnownAndSingleAtEveryLevel) {
  for (const std::string entry : {"version: 1\n", "  n: 1000000\n", "  size: [1000000, 2]\n",
                                  "    use: source\n", "      fast: true\n", " zeros: 1000000"}) {
    const auto with = [&](const std::string& other) {
      return replaced(clean, entry, entry + (entry.ends_with('\n') ? "" : ",") + other);
    };
    const std::size_t start = entry.find_first_not_of(' ');
    const std::string key = entry.substr(start, entry.find(':') - start);
    EXPECT_EQ(error_of(with(entry)).text, quote(key) + " is given twice");
    EXPECT_NE(error_of(with(replaced(entry, key + ":", "novelty:"))).text.find("'novelty'"),
              std::string::npos)
        << entry;
  }
}

}  // namespace
}  // namespace oxide::core::test
