#include <gmock/gmock.h>

#include <oxide/plugin.hpp>
#include <oxide/ptx_text/module.hpp>

namespace oxide::ptx_text {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view sample = R"(// .entry commented() {
.version 8.0 .target sm_90, debug
.address_size 64
.extern .func (.param .b32 r) vprintf
(.param .b64 a, .param .b64 b)
;
.func (.param .b32 r) add(.param .b32 x);
.visible .global .attribute(.managed) .align 8 .u64 table[2] = {generic(one), add}, spare;
.const .u32 one = 1;
.weak .func (.param .b32 r) add(.param .b32 x) { /* } */ ret; }
.func min() { call vprintf, (a, b); }
.visible .entry k(.param .u64 .ptr .global p) .maxntid 32, 1, 1 .pragma "nounroll"; {
  .loc 1 2 3, function_name $L__info+4, inlined_at 1 5 6
  min.s32 %r1, %r2, %r3;
again: @!%p1 min.u32 %r1, %r2, %r3;
  { mov.b64 %rd1, {%r1, %r2}; ld.global.L1::evict_last.u64 %rd2, [table+8]; }
}
.alias other, min;
.file 1 "a \" // } min.rs", 0, 0
.section .debug_str { $L__info: .b8 107, 0 }
)";

std::vector<std::string> outline(const std::vector<const Item*>& items) {
  std::vector<std::string> lines;
  for (const Item* item : items) {
    lines.push_back(item->linkage + item->directive);
    for (const std::string& name : item->names) lines.back() += " " + name;
  }
  return lines;
}

TEST(Module, ReadsEveryKindOfItem) {
  const Module module = read_module(sample);
  std::vector<const Item*> all;
  all.reserve(module.items.size());
  for (const Item& item : module.items) all.push_back(&item);
  EXPECT_THAT(outline(all),
              ElementsAre(".version", ".target", ".address_size", ".extern.func vprintf", ".func add",
                          ".visible.global table spare", ".const one", ".weak.func add", ".func min",
                          ".visible.entry k", ".alias other", ".file", ".section"));
  EXPECT_EQ(module.header(".version"), "8.0");
  EXPECT_EQ(module.header(".target"), "sm_90, debug");
  EXPECT_EQ(module.find("add")->text, ".weak .func (.param .b32 r) add(.param .b32 x) { /* } */ ret; }");
  EXPECT_EQ(module.find("vprintf")->kind, Item::Kind::declaration);
  EXPECT_TRUE(module.find("k")->is_kernel());
  EXPECT_EQ(module.find("commented"), nullptr);
}

TEST(Module, FollowsSymbolsButNotOpcodes) {
  const Module module = read_module(sample);
  EXPECT_THAT(module.find("k")->references, ElementsAre("table"));
  EXPECT_THAT(module.find("other")->references, ElementsAre("min"));
  EXPECT_THAT(outline(module.reachable({"k"})),
              ElementsAre(".func add", ".visible.global table spare", ".const one", ".weak.func add",
                          ".visible.entry k"));
  EXPECT_THAT(module.reachable({"absent"}), IsEmpty());
}

TEST(Module, RenamesOnlySymbols) {
  EXPECT_EQ(rename_symbols(
                ".func ret() { // ret\n .loc 1 2 3\n ret; @p ret; call ret; call ret2; } .file 1 \"ret\"",
                {{"ret", "b"}}),
            ".func b() { // ret\n .loc 1 2 3\n ret; @p ret; call b; call ret2; } .file 1 \"ret\"");
  EXPECT_EQ(rename_symbols(".global .u64 t[1] = {generic(generic)};", {{"generic", "g"}}),
            ".global .u64 t[1] = {generic(g)};");
}

TEST(Module, SaysWhereTextIsBroken) {
  const auto failure = [](std::string_view ptx) -> std::string {
    try {
      read_module(ptx);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_EQ(failure("\n/* a"), "line 2 of the PTX: a comment does not end");
  EXPECT_EQ(failure(".file 1 \"a\n\""), "line 1 of the PTX: a string does not end");
  EXPECT_EQ(failure("\n\n.entry k() { { ret; }"), "line 3 of the PTX: the body of `k` does not end");
  EXPECT_EQ(failure(".global .u32 a"), "line 1 of the PTX: `.global` does not end");
  EXPECT_EQ(failure("}"), "line 1 of the PTX: expected a directive, not `}`");
  for (std::size_t size = 0; size < sample.size(); ++size) EXPECT_NO_THROW(failure(sample.substr(0, size)));
}

}  // namespace
}  // namespace oxide::ptx_text
