#include <gtest/gtest.h>

#include "config/scalars.hpp"
#include "fixture.hpp"

namespace oxide::core::test {
namespace {

/// One `source` stage on line 4, under settings on line 2.
std::string source(const std::string& options, const std::string& settings = "") {
  return "version: 1\nsettings: {" + settings + "}\nstages:\n  a: { use: source, with: { " + options +
         " } }\n";
}

std::string option(const std::string& name, const std::string& yaml, const Names& sets = {}) {
  const Graph graph = graph_of(yaml, sets);
  const OptionValue* value = graph.stages.back().options.find(name);
  return value != nullptr ? show(*value) : "absent";
}

TEST(Messages, ShowFileLineExcerptCaretAndFix) {
  EXPECT_EQ(render(error_of(source("text: é, cuont: 3"))),
            "c.yaml:4:39: error: source has no option 'cuont'\n"
            "  4 |   a: { use: source, with: { text: é, cuont: 3 } }\n"
            "    |                                      ^\n"
            "  fix: did you mean 'count'?\n");
  EXPECT_EQ(render(error_of(source(""), {"a.count=x"})),
            "--set a.count=x: error: 'count' must be an integer, not 'x'\n");
}

TEST(Config, NeedsItsVersionAndKnownKeys) {
  EXPECT_EQ(complaint(""), "0: a config must be a map, not empty | start with 'version: 1', then 'stages:'");
  EXPECT_EQ(complaint("stages: {}"), "1: the config has no 'version' | start it with 'version: 1'");
  EXPECT_EQ(complaint("version: 2\nnovelty: 1"),
            "1: this release reads configs of version 1, not '2' | write 'version: 1', or use a newer "
            "oxide-pipeline");
  EXPECT_EQ(complaint("version: 1\nstage: {}"), "2: a config has no key 'stage' | did you mean 'stages'?");
  EXPECT_EQ(complaint(with_stages("  a: { use: source, form: b }")),
            "3: stage 'a' has no key 'form' | did you mean 'from'?");
  EXPECT_EQ(
      complaint(with_stages("  a: { use: source, count: 1 }")),
      "3: stage 'a' has no key 'count' | a stage has 'use', 'from' and 'with'; its options go under 'with'");
  EXPECT_EQ(complaint(with_stages("  a: { use:source }")),
            "3: stage 'a' has no key 'use:source' | put a space after the ':'");
  EXPECT_EQ(error_of(with_stages("  ../a: { use: source }")).text, "'../a' cannot be the name of a stage");
}

TEST(Yaml, RejectsRepeatedKeysAndBadSyntax) {
  EXPECT_EQ(complaint(with_stages("  a: { use: source }\n  a: { use: source }")),
            "4: 'a' is given twice | remove this one or the one on line 3");
  EXPECT_EQ(error_of(with_stages("\ta: { use: source }")).fix, "indent with spaces, not tabs");
  EXPECT_EQ(error_of(with_stages("  a: { use: source")).fix, "close each '{' and '[' on or before this line");
  EXPECT_EQ(complaint(source("") + "---\nx: 1"),
            "6: a second YAML document starts here | a config is one document");
  EXPECT_EQ(complaint(source("text: caf\xE9")),
            "4: this is not UTF-8 text | save the config as plain UTF-8 text");
  EXPECT_EQ(complaint(with_stages("  a:\n    use: source\n    with:\n      text: \"open\n      count: 3")),
            "6: this quote is never closed | add the closing quote");
}

TEST(Yaml, NamesWhatPastingLeavesBehind) {
  EXPECT_EQ(error_of("version:\u00A01\nstages:\n").fix,
            "line 1 has a no-break space; retype it as a plain one");
  EXPECT_EQ(error_of(source("\u00A0count: 1")).text, "'\u00A0count' has a no-break space");
  EXPECT_EQ(error_of(source("text: a\u00A0")).text, "'a\u00A0' has a no-break space");
  EXPECT_EQ(error_of(source("text: \u200Ba")).text, "'\u200Ba' has a zero-width space");
  EXPECT_EQ(error_of(source("text: “a”")).text, "'“a”' starts with a curly quote");
  EXPECT_EQ(error_of(source(""), {"text=‘a’"}).text, "'‘a’' starts with a curly quote");
  EXPECT_EQ(error_of(source("text: !env HOME")).text, "the tag '!env' has no meaning here");
  EXPECT_EQ(option("text", source("text: '“a”\u00A0'")), "“a”\u00A0");
  EXPECT_EQ(option("text", source("text: !!str l’été")), "l’été");
  EXPECT_EQ(error_of("```yaml\n" + source("") + "```\n").fix, "remove the Markdown fence");
}

TEST(Yaml, WritesWhatItReadsBack) {
  const std::string text = "“a”\u00A0é";
  const Node read = parse_yaml(write_yaml(map_node("", {scalar_node(text, text)})), {});
  EXPECT_EQ(read.items.at(0).key, text);
  EXPECT_EQ(read.items.at(0).text, text);
}

TEST(Yaml, MergeKeysYieldToOwnKeys) {
  const std::string yaml = with_stages(
      "  a: { use: source, with: &base { count: 1, text: shared } }\n"
      "  b: { use: source, with: { <<: *base, count: 2 } }");
  EXPECT_EQ(option("count", yaml), "2");
  EXPECT_EQ(option("text", yaml), "shared");
}

TEST(Yaml, BoundsNestingAndExpansion) {
  EXPECT_EQ(error_of(std::string(100, '[') + std::string(100, ']')).text,
            "the config nests more than 64 levels deep");
  EXPECT_EQ(error_of("a: &a [*a]").text, "this alias is inside its own anchor");
  std::string aliases = "a0: &a0 x\n";
  std::string settings = "s0: xxxxxxxx";
  for (int i = 1; i < 40; ++i) {
    aliases += concat("a", i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");
    settings += concat(", s", i, ": '${s", i - 1, "}${s", i - 1, "}'");
  }
  const std::string too_much = "aliases or settings expand to more than 200000 values or 16 MiB";
  EXPECT_EQ(error_of(aliases).text, too_much);
  EXPECT_EQ(error_of(source("text: ${s39}", settings)).text, too_much);
}

/// `count` copies of `item`, each with its number for '#'.
std::string repeated(const std::string& item, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += replaced(item, "#", std::to_string(i)) + ", ";
  return text;
}

TEST(Config, BoundsItsParts) {
  EXPECT_EQ(error_of(source("", repeated("s#: 1", 10'001))).text, "a config may have up to 10000 settings");
  EXPECT_EQ(error_of(source("") + "exclude: [" + repeated("{ a: # }", 10'001) + "]").text,
            "a config may have up to 10000 items of 'exclude'");
  EXPECT_EQ(error_of(source("") + "matrix: {" + repeated("a#: [1]", 65) + "}").text,
            "a matrix may have up to 64 axes");
  EXPECT_EQ(error_of(source("text: ${" + replaced(repeated("a", 100'000), ", ", ".") + "a}")).text,
            "this reference reaches more than 64 levels deep");
}

TEST(Config, BoundsWhatAllVariantsCopy) {
  const std::string text(std::size_t{1} << 20U, 'x');
  const std::string counts = "matrix: { count: [" + repeated("#", 1000) + "] }";
  const std::string too_much = "the stages of all variants expand to more than 4000000 values";
  EXPECT_EQ(error_of(source("text: " + text) + counts).text, too_much + " or 256 MiB");
  EXPECT_EQ(error_of(source("", "text: " + text) + counts).text,
            too_much + " or 256 MiB (in the variant count=255)");
  EXPECT_EQ(
      error_of(source("", "big: [" + text + "]") + "matrix: { grid: [" + repeated("${big}", 1000) + "] }")
          .text,
      too_much + " or 256 MiB");
}

TEST(Scalars, IntegersAreExact) {
  EXPECT_EQ(parse_integer("1e6"), 1'000'000);
  EXPECT_EQ(parse_integer("1_000_000"), 1'000'000);
  EXPECT_EQ(parse_integer("-2.5E+3"), -2500);
  EXPECT_EQ(parse_integer("0xFF"), 255);
  EXPECT_EQ(parse_integer("010"), 10);
  EXPECT_EQ(parse_integer("9.007199254740993e15"), 9'007'199'254'740'993);
  for (const char* text : {"", "-", "1.5", "1e-1", "1e19", "9223372036854775808", "1,000", "--1", "0x", "e3",
                           ".", "_1", "1.2.0"}) {
    EXPECT_EQ(parse_integer(text), std::nullopt) << text;
  }
}

TEST(Settings, AreInheritedUnlessOverridden) {
  EXPECT_EQ(option("arch", source("")), "sm_75");
  EXPECT_EQ(option("arch", source("", "arch: SM_90")), "sm_90");
  EXPECT_EQ(option("arch", source("", "arch: sm_90"), {"arch=sm_80"}), "sm_80");
  EXPECT_EQ(option("arch", source("", "arch: sm_90"), {"a.arch=sm_86", "arch=sm_80"}), "sm_86");
  EXPECT_EQ(option("count", source("count: ${count + 1}", "count: 1")), "2");
  EXPECT_EQ(graph_of(source("", "timeout: 1.5")).stages[0].timeout(), 1.5);
}

TEST(Settings, ExpandInAnyValue) {
  EXPECT_EQ(option("count", source("count: ${(n + 1) * -n / 2 % 100}", "n: ${m}, m: 1e1")), "-55");
  EXPECT_EQ(option("grid", source("grid: ${shape}", "shape: [2, ${2 * 2}]")), "(2 4)");
  EXPECT_EQ(option("text", source("text: '${n}-$${n}-$n'", "n: 5")), "5-${n}-$n");
  EXPECT_EQ(
      graph_of("version: 1\nsettings: { x: rce }\nstages: { a: { use: sou${x} } }").stages[0].type->name,
      "source");
}

TEST(Settings, ExplainMistakes) {
  EXPECT_EQ(complaint(source("", "acrh: sm_90")),
            "2: nothing uses the setting 'acrh' | did you mean 'arch'?");
  EXPECT_EQ(complaint(source("count: 1"), {"count=2"}),
            "0: nothing uses the setting 'count' | stage 'a' gives its own; change that, or pass --set "
            "a.count=VALUE");
  EXPECT_EQ(complaint(source("count: ${szie}", "size: 1")),
            "4: there is no setting 'szie' | did you mean 'size'?");
  EXPECT_EQ(complaint(source("count: ${a}", "a: ${b}, b: ${a}")),
            "2: settings refer to each other in a circle: a -> b -> a | ");
  EXPECT_EQ(complaint(source("count: ${1 / 0}")), "4: '${1 / 0}' divides by zero | ");
  EXPECT_EQ(complaint(source("count: ${1e18 * 10}")), "4: '${1e18 * 10}' does not fit in 64 bits | ");
  EXPECT_EQ(error_of(source("count: ${1 2}")).text, "'${1 2}' is not a setting or integer arithmetic");
  EXPECT_EQ(complaint(source("count: ${n + 1}", "n: x")),
            "4: arithmetic needs integers, but the setting 'n' is 'x' | ");
}

TEST(Options, NestAndTakeDefaults) {
  EXPECT_EQ(option("args", source("args: { x: 1.5, y: { zeros: '1e3' } }")), "(x=1.5 y=(zeros=1000 seed=7))");
  EXPECT_EQ(option("fast", source("fast: Yes")), "true");
  EXPECT_EQ(option("count", source("")), "absent");
}

TEST(Options, ExplainMistakes) {
  EXPECT_EQ(complaint(source("args: { x: big }")), "4: 'args.x' must be a number or a map, not 'big' | ");
  EXPECT_EQ(complaint(source("args: { x: { seed: 1 } }")),
            "4: 'args.x' needs the key 'zeros' | add 'zeros', an integer: How many");
  EXPECT_EQ(complaint(source("args: { x: { zeroes: 1 } }")),
            "4: 'args.x' has no key 'zeroes' | did you mean 'zeros'?");
  EXPECT_EQ(complaint(source("grid: 3")),
            "4: 'grid' must be a list of integers, not '3' | write its items in brackets: [a, b]");
  EXPECT_EQ(
      complaint(source("arch: sm90")),
      "4: 'sm90' is not a choice of 'arch' | did you mean 'sm_90'? (see 'oxide-pipeline stages source')");
  EXPECT_EQ(error_of(source("arch: hopper")).fix,
            "the choices are sm_75, sm_76, sm_77, sm_78, sm_79, sm_80, ..., sm_97, sm_98, sm_99 (25 in all) "
            "(see 'oxide-pipeline stages source')");
  EXPECT_EQ(complaint(source("input: a.npy")),
            "4: 'a.npy' does not exist | it was looked for at /no-such-folder/a.npy, relative to the config");
  EXPECT_EQ(complaint(source("timeout: 0")),
            "4: 'timeout' must be more than 0 seconds | leave it out for no limit");
}

TEST(Overrides, ReachInsideValues) {
  EXPECT_EQ(option("args", source("args: ${all}", "all: { y: { zeros: 1 } }"),
                   {"a.args.y.seed=2", "a.args.z={zeros: 3}"}),
            "(y=(zeros=1 seed=2) z=(zeros=3 seed=7))");
  EXPECT_EQ(option("grid", source("grid: [1, 2]"), {"a.grid.1=5"}), "(1 5)");
  EXPECT_EQ(option("count", source("count: ${n}", "n: 1"), {"a.count="}), "absent");
  EXPECT_EQ(complaint(source("grid: [1]"), {"a.grid.1=5"}),
            "0: the list has no item '1' | it has 1, numbered from 0");
  EXPECT_EQ(complaint(source(""), {"count"}),
            "0: cannot read '--set count' | write --set NAME=VALUE or --set STAGE.OPTION=VALUE");
}

TEST(Overrides, TakePathsFromTheCurrentFolder) {
  const std::string here = (std::filesystem::current_path() / "x").string();
  EXPECT_EQ(option("save", source("save: x")), "/no-such-folder/x");
  EXPECT_EQ(option("save", source(""), {"save=x"}), here);
  EXPECT_EQ(option("save", source("save: ${to}"), {"to=x"}), here);
  EXPECT_EQ(option("save", source("save: ${to}.npy"), {"to=x"}), "/no-such-folder/x.npy");
}

TEST(Graph, ExplainsBadWiring) {
  const auto after_source = [](const std::string& lines) {
    return complaint(with_stages("  mir: { use: source }\n" + lines));
  };
  EXPECT_EQ(after_source("  b: { use: llc }"), "4: no plugin has a stage 'llc' | did you mean 'ptx-llc'?");
  EXPECT_EQ(after_source("  b: { use: lower }"),
            "4: stage 'b' (lower) needs an input of kind mir | add 'from: mir'");
  EXPECT_EQ(after_source("  b: { use: lower, from: mri }"),
            "4: the config has no stage 'mri' | did you mean 'mir'?");
  EXPECT_EQ(after_source("  b: { use: lower, from: mir.otu }"),
            "4: stage 'mir' (source) has no output 'otu' | did you mean 'out'?");
  EXPECT_EQ(after_source("  b: { use: source, from: mir }"),
            "4: stage 'b' (source) takes no input | remove 'from'");
  EXPECT_EQ(after_source("  b: { use: lower, from: [mir, mir] }"),
            "4: stage 'b' (lower) takes one input | add one such stage for each source");
  EXPECT_EQ(after_source("  b: { use: launch, from: [mir, mir] }"), "4: 'mir' is given twice | remove one");
  EXPECT_EQ(after_source("  b: { use: assemble, from: mir }"),
            "4: stage 'b' (assemble) takes ptx, but 'mir' is mir | put lower, then ptx-llc between them");
  EXPECT_EQ(
      after_source("  a: { use: pass, from: c }\n  b: { use: pass, from: a }\n  c: { use: pass, from: b }"),
      "5: stages feed each other in a cycle: a -> b -> c -> a | change the 'from' of one of them");
}

TEST(Registry, RefusesBadDeclarations) {
  oxide::Stage stage = converter("odd", "a", "b");
  stage.options = {{.name = "items", .type = OXIDE_TYPE_LIST}};
  const Plugin plugin({stage});
  Registry loaded;
  loaded.add(plugin.raw(), "odd.so");
  EXPECT_TRUE(loaded.types().empty());
  ASSERT_EQ(loaded.problems().size(), 1U);
  EXPECT_EQ(loaded.problems()[0].text,
            "ignoring the plugin odd.so: in its stage 'odd', the option 'items' does not say what it holds");
}

}  // namespace
}  // namespace oxide::core::test
