#include <gmock/gmock.h>

#include <bit>
#include <fstream>
#include <sstream>

#include "ptx/syntax.hpp"

namespace oxide::emulator::ptx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using Kind = Operand::Kind;
using Strings = std::vector<std::string>;

constexpr const char* header = ".version 9.0 .target sm_90 ";

std::string read(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(INPUTS "/" + name).rdbuf();
  return text.str();
}

std::string in_body(const std::string& text) {
  return header + (".entry k() {" + text + "}");
}

std::string error_of(const std::string& text) {
  try {
    parse(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string repeat(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

std::string show(const Operand& operand);

std::string show(const std::vector<Operand>& operands, const std::string& between = ",") {
  std::string text;
  for (const Operand& operand : operands) text += (text.empty() ? "" : between) + show(operand);
  return text;
}

std::string show(const Operand& operand) {
  std::string number = std::to_string(static_cast<std::int64_t>(operand.bits));
  const std::string name = operand.name + (operand.bits ? "+" + number : "");
  const std::string elements = show(operand.elements);
  switch (operand.kind) {
    case Kind::name: return (operand.negated ? "!" : "") + name;
    case Kind::sink: return "_";
    case Kind::integer: return number;
    case Kind::f32: return testing::PrintToString(std::bit_cast<float>(std::uint32_t(operand.bits))) + "f";
    case Kind::f64: return testing::PrintToString(std::bit_cast<double>(operand.bits)) + "d";
    case Kind::address: return "[" + name + (elements.empty() ? "" : "," + elements) + "]";
    case Kind::vector: return "{" + elements + "}";
    case Kind::list: return "(" + elements + ")";
    case Kind::pair: return show(operand.elements, "|");
    case Kind::element: return name + elements;
    case Kind::minus: return "-" + name;
  }
  return "?";
}

std::string show(const Variable& variable) {
  constexpr std::array spaces{"reg", "param", "local", "shared", "const", "global"};
  std::ostringstream text;
  text << (variable.external ? "extern " : "") << spaces.at(static_cast<int>(variable.space)) << ' '
       << (variable.opaque ? "opaque" : name_of(variable.type)) << ' ' << variable.name;
  if (variable.series) text << '<' << *variable.series << '>';
  if (variable.count != 1) text << '[' << variable.count << ']';
  if (variable.lanes != 1) text << " v" << variable.lanes;
  if (variable.align != 0) text << " align" << variable.align;
  for (const Initial& initial : variable.initializer) {
    text << ' ' << initial.index << '=' << (initial.generic ? "generic:" : "") << show(initial.value);
    if (initial.mask != 0) text << '&' << initial.mask;
  }
  return text.str();
}

std::string show(const Instruction& instruction) {
  std::string text = (instruction.guard ? "@" + show(*instruction.guard) + " " : "") + instruction.opcode;
  for (const std::string& modifier : instruction.modifiers) text += " " + modifier;
  text += ";" + show(instruction.operands);
  for (const SourceLine& place : instruction.source) {
    text += " " + testing::PrintToString(std::tuple(place.file, place.line, place.column));
  }
  return text;
}

std::string show(const Label& label) {
  return label.name + ":";
}
std::string show(const BranchTargets& list) {
  return list.name + testing::PrintToString(list.labels);
}
std::string show(const CallSignature& signature) {
  return "signature " + signature.name;
}
std::string show(OpenScope) {
  return "{";
}
std::string show(CloseScope) {
  return "}";
}
std::string show(const Statement& statement) {
  return std::visit([](const auto& held) { return show(held); }, statement);
}

template <class Item>
Strings show_each(const std::vector<Item>& items) {
  Strings texts;
  for (const Item& item : items) texts.push_back(show(item));
  return texts;
}

Instruction last_instruction(const std::string& text) {
  return std::get<Instruction>(parse(in_body(text)).functions.at(0).body.back());
}

struct Case {
  std::string text;
  std::string expected;
};

void expect_operands(const std::vector<Case>& cases) {
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(show(last_instruction("op " + text + ";").operands), expected) << text;
  }
}

TEST(Types, NamesAndSizesAgree) {
  for (int i = 0; i <= static_cast<int>(Type::e5m2x2); ++i) {
    EXPECT_EQ(type_named(name_of(static_cast<Type>(i))), static_cast<Type>(i));
  }
  EXPECT_EQ(type_named("bf16x2"), Type::bf16x2);
  EXPECT_EQ(type_named("u128"), std::nullopt);
  EXPECT_EQ(bytes_of(Type::b128), 16);
  EXPECT_EQ(bytes_of(Type::e4m3x2), 2);
}

TEST(Constants, EveryLiteralForm) {
  expect_operands({
      {"0, 0U, 42, 0x1e, 0XfFU, 017, 0b101, 0B1U, WARP_SZ", "0,0,42,30,255,15,5,1,32"},
      {"18446744073709551615, 0x1e+1", "-1,31"},
      {"0f3FC00000, 0FBF800000, 0d4004000000000000, 0DC000000000000000", "1.5f,-1f,2.5d,-2d"},
      {"1., .25, 1e3, 1.5E-1, .5e+1, -0.0, 010.5", "1d,0.25d,1000d,0.15d,5d,-0d,10.5d"},
  });
  EXPECT_EQ(last_instruction("op 0f7F800001;").operands.at(0).bits, 0x7F800001);
}

TEST(Constants, BindAsInC) {
  expect_operands({
      {"1 + 2 * 3, (1 + 2) * 3, 10 - 3 - 2, 1 << 2 + 1, 24 / 4 / 2", "7,9,5,8,3"},
      {"1 | 6 & 3 ^ 8, 1 < 2 == 1, 1 || 0 && 0, !5, - -3", "11,1,1,0,3"},
      {"0 ? 1 : 0 ? 2 : 3, 2 >= 2, 2 <= 1, 2 != 1, 3 > 4", "3,1,0,1,0"},
      {"1.5 * 2.0 - 1.0 / 4.0, 1.5 < 2.5", "2.75d,1"},
  });
}

TEST(Constants, FollowTheManualOnSigns) {
  expect_operands({
      {"-7 / 2, -8 >> 1, -1 < 0, -1 < 0U", "-3,-4,1,0"},
      {"~0 >> 63, (.s64)~0 >> 63, (.u64)-1 >> 63, 0x8000000000000000 >> 63", "1,-1,1,1"},
      {"-1 % 10, (-1 & -1) >> 63, -2 / 2U", "5,-1,9223372036854775807"},
  });
}

TEST(Constants, WrapInsteadOfTrapping) {
  expect_operands({
      {"(1 << 63) / -1, -(1 << 63), 0x7fffffffffffffff + 1",
       repeat("-9223372036854775808,", 2) + "-9223372036854775808"},
      {"(1 << 62) * 4, 1 << 65, -8 >> 65", "0,2,-4"},
  });
}

TEST(Operands, AddressesAndNames) {
  expect_operands({
      {"[a], [a+4], [a-4+1], [a + 2*8], [64]", "[a],[a+4],[a+-3],[a+16],[+64]"},
      {"table+8, $x, _y, %envreg3, v.w, !0", "table+8,$x,_y,%envreg3,v.w,1"},
      {"a[3], a[i+1]", "a[+3],a[i+1]"},
  });
  EXPECT_EQ(show(last_instruction("call.uni f, ();")), "call uni;f,()");
}

TEST(Declarations, Variables) {
  EXPECT_EQ(show_each(parse(read("declarations.ptx")).variables),
            (Strings{
                "extern shared b8 dynamic[0] align16",
                "global u32 counter align4 0=7",
                "global u32 limit align4",
                "global u64 merged",
                "const f32 corners[4] v2 0=1d 1=2f 2=0.5d 3=-2000d 4=0d 5=15d",
                "global s16 sparse[12] 0=1 8=-2 9=32 10=-16",
                "global u64 pointers[4] 0=counter 1=generic:counter+4 2=sparse+8 3=later",
                "global u8 packed[4] 0=counter&255 1=generic:counter+8&65280 2=18 3=3",
                "global opaque picture",
                "global opaque sampler",
            }));
}

TEST(Declarations, HeaderAndFunctions) {
  const Module module = parse(read("declarations.ptx"));
  EXPECT_EQ(std::tuple(module.version, module.target, module.address_size), std::tuple(90, "sm_90a", 64));
  EXPECT_THAT(module.aliases, ElementsAre(Pair("other_name", "later")));
  ASSERT_EQ(module.functions.size(), 4);

  const Function& later = module.functions[0];
  EXPECT_TRUE(later.defined && !later.is_entry);
  EXPECT_EQ(show_each(later.results), Strings{"param b32 result"});
  EXPECT_FALSE(module.functions[1].defined);
  EXPECT_TRUE(module.functions[1].directives.contains("noreturn"));

  const Function& kernel = module.functions[3];
  EXPECT_TRUE(kernel.is_entry);
  EXPECT_EQ(show_each(kernel.parameters), (Strings{"param u64 data", "param b8 pair[8] align4"}));
  const decltype(kernel.directives) expected{{"explicitcluster", {}},
                                             {"maxntid", {256, 1, 1}},
                                             {"minnctapersm", {2}},
                                             {"reqnctapercluster", {2, 3, 1}}};
  EXPECT_EQ(kernel.directives, expected);
}

TEST(Declarations, ADefinitionWinsInEitherOrder) {
  const Module module = parse(header + std::string(".extern .global .u32 a; .global .u32 a = 1;"
                                                   ".func f() {} .extern .func f() .extern .func g()"));
  EXPECT_EQ(show_each(module.variables), Strings{"global u32 a 0=1"});
  ASSERT_EQ(module.functions.size(), 2);
  EXPECT_TRUE(module.functions[0].defined);
}

TEST(Bodies, Statements) {
  const auto body = parse(read("control.ptx")).functions.at(1).body;
  ASSERT_EQ(show_each(body), (Strings{
                                 "reg pred %p<2>",
                                 "reg b32 %r<4>",
                                 "reg b32 total",
                                 "reg b64 %rd1",
                                 "local b8 depot[32] align8",
                                 "mov u32;%r1,%tid.x",
                                 "setp lt and s32;%p0|%p1,%r1,-1,!%p0",
                                 "$L__again:",
                                 "@!%p1 bra;$L__again",
                                 R"(table{ "$L__again", "done" })",
                                 "brx idx;%r1,table",
                                 "{",
                                 "param b32 argument",
                                 "param b32 result",
                                 "signature signature",
                                 "call;(result),%rd1,(argument),signature",
                                 "}",
                                 "signature callees",
                                 "call uni;(total),twice,(21)",
                                 "ld local v2 u32;{%r2,_},[depot+-8]",
                                 "done:",
                                 "ret;",
                             }));
  EXPECT_EQ(std::get<Instruction>(body[6]).line, 15);
}

TEST(Bodies, InstructionsOfOtherUnits) {
  const Strings body = show_each(parse(read("accelerators.ptx")).functions.at(0).body);
  const std::string copy = "cp async bulk tensor 2d shared::cluster global mbarrier::complete_tx::bytes ";
  EXPECT_EQ(Strings(body.begin() + 5, body.end()),
            (Strings{
                "tex 2d v4 f32 f32;{f0,f1,f2,f3}|p,[d0,{f4,f5}],{r0,r1}",
                "sust b 1d v2 b32 trap;[d0,{r0}],{r1,r2}",
                copy + "L2::cache_hint;[r0],[d0,{r1,r2}],[r3],d1",
                "mma sync aligned m16n8k8 row col f32 f16 f16 f32;{f0,f1,f2,f3},{r0,r1},{r2},{f4,f5,f6,f7}",
                "wgmma mma_async sync aligned m64n8k16 f32 f16 f16;{f0,f1,f2,f3},d0,d1,p,-1,1,0,0",
                "tcgen05 ld sync aligned 16x64b x2 b32;{r0,r1},[r2]",
                "tcgen05 cp cta_group::1 64x128b warpx2::02_13;[r0],d0",
                "vmad s32 s32 u32 sat;r0,r1.h0,r2.b3,-r3",
                "elect sync;_|p,4294967295",
                "ld global f32 unified;f0,[d0]",
                "ret;",
            }));
}

TEST(Lines, FollowInlining) {
  const Module module = parse(read("lines.ptx"));
  EXPECT_THAT(module.files, ElementsAre(Pair(1, "/src/café.rs"), Pair(2, R"(C:\src\lib.rs)")));
  EXPECT_EQ(show_each(module.functions.at(0).body),
            (Strings{"membar cta;", "membar cta; (1, 10, 5)", "$L__tmp0:",
                     "membar cta; (2, 30, 7) (2, 20, 6) (1, 10, 5)", "ret; (1, 11, 1)", "$L__end:"}));
}

TEST(Lines, ALongChainKeepsBothEnds) {
  const auto source = last_instruction(".loc 1 1 1 .loc 1 2 2, function_name f, inlined_at 1 1 1 " +
                                       repeat(".loc 1 2 2, function_name f, inlined_at 1 2 2 ", 500) + "ret;")
                          .source;
  ASSERT_EQ(source.size(), 64);
  EXPECT_EQ(source.front().line, 2);
  EXPECT_EQ(source.back().line, 1);
}

TEST(Errors, InTheHeader) {
  EXPECT_EQ(error_of(""), "line 1: expected '.version', found the end of the text");
  EXPECT_EQ(error_of("\x7f"
                     "ELF"),
            R"(line 1: unexpected character '\x7f')");
  EXPECT_EQ(error_of(".version 9"), "line 1: expected a version such as 7.8, found '9'");
  EXPECT_EQ(error_of(".version 9.0\n.target gfx90a"),
            "line 2: expected a target such as sm_90, found 'gfx90a'");
}

TEST(Errors, NameTheLineAndTheCause) {
  const std::vector<Case> cases{
      {".address_size 16", "expected 32 or 64, found '16'"},
      {"#include <x>", "the text needs the C preprocessor"},
      {"/* \n", "the comment has no end"},
      {".file 1 \"a\n\"", "the string has no end"},
      {".sction", "expected a directive, found '.sction'"},
      {".section .debug_str { .b8 1", "expected '}', found the end of the text"},
      {".global .u33 a;", "expected a type, found '.u33'"},
      {".global .align 3 .u8 a;", "an alignment must be a power of two"},
      {".global .u8 a[1<<32][1<<32];", "the array is too large"},
      {".global .u8 a[-1];", "the array is too large"},
      {".global .u8 a[1.0];", "expected an integer, found a floating-point number"},
      {".global .u8 a[2] = {1, 2, 3};", "the initializer has too many elements"},
      {".global .u8 a[2][0] = {{1}};", "the initializer has too many elements"},
      {".global .u8 a[2][2] = {1, 2};", "expected '{', found '1'"},
      {".global .u8 a = 0xF0(a);", "a mask must select one whole byte"},
      {".shared .u8 a = 1;", "only the definition of a .global or .const variable can have an initializer"},
      {".global .u8 a, a;", "'a' is already defined on line 3"},
      {".func f {} .func f {}", "'f' is already defined on line 3"},
      {".func f(.global .u8 a);", "expected '.param' or '.reg', found '.global'"},
      {".func f { { }", "expected '}', found the end of the text"},
      {".func f { ret }", "expected a value, found '}'"},
      {".func f { mov a, b c; }", "expected ';', found 'c'"},
      {".func f { .reg .b32 r<4294967296>; }", "'4294967296' is out of range"},
      {".const .u64 a = 18446744073709551616;", "'18446744073709551616' is out of range"},
      {".const .f64 a = 1e999;", "'1e999' is out of range"},
      {".const .u64 a = 09;", "'09' is not a number"},
      {".const .u64 a = 0x;", "'0x' is not a number"},
      {".const .f32 a = 0f3F80;", "'0f3F80' must have 8 hex digits"},
      {".const .u64 a = 1 / 0;", "division by zero"},
      {".const .u64 a = 1 % 0;", "division by zero"},
      {".const .f64 a = 1 + 2.0;", "'+' needs two integers or two doubles"},
      {".const .f64 a = 1.0 << 2.0;", "'<<' needs integers"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(error_of(header + ("// \r\n/*\n*/" + text)), "line 3: " + expected) << text;
  }
}

TEST(Errors, NestingIsBounded) {
  for (const char* opener : {"(", "-", "{", "[a,", "a[0,", "1?", "1?1:", "(.u64)"}) {
    EXPECT_THAT(error_of(in_body("op " + repeat(opener, 100'000))), HasSubstr("nested more than")) << opener;
  }
  EXPECT_THAT(error_of(in_body(repeat("{", 100'000))), HasSubstr("nested more than"));
  EXPECT_THAT(error_of(header + (".const .u8 a" + repeat("[1]", 100'000)) + "=" + repeat("{", 100'000)),
              HasSubstr("nested more than"));
  expect_operands({{repeat("1+", 100'000) + "0", "100000"}});
}

TEST(Errors, AHugeArrayTakesNoRoom) {
  EXPECT_EQ(show_each(parse(header + std::string(".global .u8 a[][1<<40] = {{}, {5}};")).variables),
            Strings{"global u8 a[2199023255552] 1099511627776=5"});
}

}  // namespace
}  // namespace oxide::emulator::ptx
