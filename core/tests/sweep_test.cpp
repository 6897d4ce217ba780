#include <gtest/gtest.h>

#include <set>

#include "fixture.hpp"

namespace oxide::core::test {
namespace {

/// The matrix is on line 2, `more` on line 3, and the first stage on line 5.
std::string sweep(const std::string& matrix, const std::string& stages, const std::string& more = "") {
  return "version: 1\nmatrix: { " + matrix + " }\n" + more + "\nstages:\n" + stages + "\n";
}

constexpr const char* lone = "  a: { use: source }";

std::string timed(const std::string& contestants = "", const std::string& with = "{}") {
  return concat(lone, "\n  t: { use: timer, from: a, with: ", with,
                " }\n  r: { use: table, from: t, with: { contestants: [", contestants, "] } }");
}

/// "LABEL<INPUT INPUT>" for each stage.
std::string shape(const std::string& yaml, const Names& sets = {}) {
  Names stages;
  for (const Stage& stage : graph_of(yaml, sets).stages) {
    const std::string inputs = join(names_of(stage.inputs, &Edge::label), " ");
    stages.push_back(stage.label + (inputs.empty() ? "" : "<" + inputs + ">"));
  }
  return join(stages, " ");
}

/// The option in each run of the stage.
std::string values(const std::string& name, const std::string& option, const std::string& yaml,
                   const Names& sets = {}) {
  Names all;
  for (const Stage& stage : graph_of(yaml, sets).stages) {
    const OptionValue* value = stage.options.find(option);
    if (stage.name == name) all.push_back(value != nullptr ? show(*value) : "absent");
  }
  return join(all, " ");
}

TEST(Matrix, SharesTheStagesThatAreEqual) {
  EXPECT_EQ(shape(sweep("fast: [true, false], threads: [1, 2]",
                        timed() + "\n  b: { use: source, with: { fast: no } }")),
            "a,fast=true a,fast=false t,fast=true,threads=1<a> t,fast=true,threads=2<a> "
            "t,fast=false,threads=1<a> t,fast=false,threads=2<a> "
            "r<t,fast=true,threads=1 t,fast=true,threads=2 t,fast=false,threads=1 t,fast=false,threads=2> b");
  const std::string cases = "case: [{kernel: p, text: one}, {kernel: q, text: one}, {kernel: s, text: two}]";
  EXPECT_EQ(shape(sweep(cases, timed())), "a,case=p+q a,case=s t,case=p<a> t,case=q<a> t,case=s<a> r<p q s>");
  const std::string product =
      sweep("m: [2, 4], n: [2, 4]", "  a: { use: source, with: { count: ${m * n} } }");
  EXPECT_EQ(values("a", "count", product), "4 8 16");
  EXPECT_EQ(shape(product), "a,m=2,n=2 a a,m=4,n=4");
}

TEST(Matrix, AnAxisIsASetting) {
  EXPECT_EQ(values("a", "count", sweep("n: [1, 2], count: [${n * 10}, 7]", lone)), "10 7 20");
  EXPECT_EQ(values("a", "text", sweep("n: [1, 2]", lone, "settings: { text: n-${n} }")), "n-1 n-2");
  EXPECT_EQ(shape(sweep("count: ${sizes}", lone, "settings: { sizes: [${1024 * 2}, 1] }")),
            "a,count=2048 a,count=1");
  EXPECT_EQ(shape(sweep("grid: [[16, 16], [32, 8], null]", lone)), "a,grid=16x16 a,grid=32x8 a,grid=default");
  EXPECT_EQ(shape(sweep("how: [pass, lower]", lone + std::string("\n  b: { use: ${how}, from: a }"))),
            "a b,how=pass<a> b,how=lower<a>");
}

TEST(Matrix, AnAxisMayBeOneStagesOption) {
  const std::string yaml =
      sweep("a.args.x.seed: [1, 2]",
            "  a: { use: source, with: { args: { x: { zeros: 3 } } } }\n  b: { use: source }");
  EXPECT_EQ(values("a", "args", yaml), "(x=(zeros=3 seed=1)) (x=(zeros=3 seed=2))");
  EXPECT_EQ(shape(yaml), "a,a_args_x_seed=1 a,a_args_x_seed=2 b");
  EXPECT_EQ(values("a", "args", yaml, {"a.args.x.seed=5"}), "(x=(zeros=3 seed=5))");
  EXPECT_EQ(complaint(sweep("a.cuont: [1]", lone)),
            "2: stage 'a' has no option 'cuont' | did you mean 'count'?");
}

TEST(Matrix, TheKeysOfMapEntriesAreSettings) {
  const std::string cases =
      "n: [8], kernel: [{kernel: p, threads: '${n}', block: [2, 4]}, {kernel: q, threads: 1}]";
  EXPECT_EQ(values("t", "kernel", sweep(cases, timed())), "p q");
  EXPECT_EQ(values("t", "block", sweep(cases, timed())), "(2 4) absent");
  EXPECT_EQ(values("t", "block", sweep(cases, timed(), "settings: { block: 9 }")), "(2 4) 9");
  EXPECT_EQ(values("t", "threads", sweep(cases, timed("", "${kernel}"))), "8 1");
  EXPECT_EQ(values("t", "threads", sweep(cases, timed("", "{ threads: ${kernel.threads + 1} }"))), "9 2");
  EXPECT_EQ(values("t", "block", sweep(cases, timed("", "{ block: ${kernel.block} }"))), "(2 4) absent");
  EXPECT_EQ(
      values("t", "threads", sweep("threads: [3], c: [{kernel: p, threads: '${threads * 2}'}]", timed())),
      "6");
  EXPECT_EQ(values("a", "args", sweep("args: [{name: u, x: 1}, {name: v, y: 2}]", lone)), "(x=1) (y=2)");
  EXPECT_EQ(
      values("t", "threads", sweep("c: [{kernel: p, threads: 1}, {kernel: q}]", timed()), {"threads=5"}),
      "5 5");
}

TEST(Matrix, NamesMapEntries) {
  EXPECT_EQ(shape(sweep("c: [{name: big, count: 9}, {text: small, count: 1}]", lone)), "a,c=big a,c=small");
  EXPECT_EQ(shape(sweep("c: [{text: p, count: 1}, {text: p, count: 2}]", lone)), "a,c=p-1 a,c=p-2");
  EXPECT_EQ(shape(sweep("c: [{text: p, grid: [4, 4]}, {text: p, grid: [8]}]", lone)), "a,c=p-4x4 a,c=p-8");
  EXPECT_EQ(
      values("a", "save", sweep("c: [{count: 3}, {count: 4}]", lone, "settings: { save: '${c.name}.npy' }")),
      "/no-such-folder/3.npy /no-such-folder/4.npy");
}

TEST(Matrix, LabelsAreFolderNames) {
  const std::string tail(300, 'x');
  std::set<std::string> labels;
  for (const Stage& stage :
       graph_of(sweep(concat("text: [../a/b, a.b, 'a b', é, ", tail, "1, ", tail, "2]"), lone)).stages) {
    EXPECT_EQ(stage.label.find_first_of("./ "), std::string::npos) << stage.label;
    EXPECT_LE(stage.label.size(), 120U);
    labels.insert(stage.label);
  }
  EXPECT_EQ(labels.size(), 6U);
}

TEST(Matrix, SetNarrowsOrReplacesAnAxis) {
  EXPECT_EQ(values("a", "count", sweep("count: [1, 2]", lone), {"count=[2, 3]"}), "2 3");
  EXPECT_EQ(shape(sweep("count: [1, 2]", lone), {"count=2"}), "a");
  EXPECT_EQ(values("a", "count", sweep("", lone), {"matrix.count=[4, 5]"}), "4 5");
  const std::string grids = sweep("grid: [[1, 2], [3, 4]]", lone);
  EXPECT_EQ(values("a", "grid", grids, {"grid=[5, 6]"}), "(5 6)");
  EXPECT_EQ(values("a", "grid", grids, {"grid=[3x4, [7]]"}), "(3 4) (7)");
  const std::string cases = sweep("c: [{text: p, count: '${n}'}, {text: q}]", lone, "settings: { n: 1 }");
  EXPECT_EQ(values("a", "text", cases, {"c=q"}), "q");
  EXPECT_EQ(values("a", "count", cases, {"c.count=3"}), "3 3");
  EXPECT_EQ(complaint(cases, {"c=zz"}), "0: the axis 'c' has no entry 'zz' | the entries are p, q");
  EXPECT_EQ(error_of(cases, {"c=q", "cuont=1"}).text, "nothing uses the setting 'cuont'");
  EXPECT_EQ(error_of(sweep("count: [1, 2]", lone, "settings: { acrh: sm_90 }"), {"count=1"}).text,
            "nothing uses the setting 'acrh'");
}

TEST(Matrix, ExcludesCombinations) {
  const auto without = [](const std::string& rule) {
    return sweep("n: [0, 1, 2], text: [p, q]", "  a: { use: source, with: { count: ${4 / n} } }",
                 "exclude: [{ n: 0 }, " + rule + "]");
  };
  EXPECT_EQ(shape(without("{ n: [1, 2], text: q }")), "a,n=1,text=p a,n=2,text=p");
  EXPECT_EQ(shape(without("{ n: 2, text: q }"), {"n=1"}), "a,n=1,text=p a,n=1,text=q");
  EXPECT_EQ(shape(sweep("text: [1, 2], count: [1, 2]", lone, "exclude: [{ count: ${text} }]")),
            "a,text=1,count=2 a,text=2,count=1");
  EXPECT_EQ(complaint(without("{ txet: q }")), "3: the matrix has no axis 'txet' | did you mean 'text'?");
  EXPECT_EQ(complaint(without("{ n: 77 }")), "3: the axis 'n' has no entry '77' | the entries are 0, 1, 2");
  EXPECT_EQ(error_of(without("{ text: [p, q] }")).text, "'exclude' leaves no variant");
}

TEST(Matrix, ExplainsMistakes) {
  EXPECT_EQ(complaint(sweep("cuont: [1, 2]", lone)),
            "2: nothing uses the axis 'cuont' | did you mean 'count'?");
  EXPECT_EQ(complaint(sweep("c: [{text: p}, {text: q, cuont: 1}]", lone)),
            "2: nothing uses the key 'cuont' of the axis 'c' | did you mean 'count'?");
  EXPECT_EQ(error_of(sweep("count: []", lone)).text, "the axis 'count' has no values");
  EXPECT_EQ(error_of(sweep("count: 1", lone)).text, "the axis 'count' must be a list, not '1'");
  EXPECT_EQ(error_of(sweep("count: [1, 2, 1]", lone)).text, "the axis 'count' has '1' twice");
  EXPECT_EQ(error_of(sweep("count: [1000, 1e3]", lone)).text,
            "'1000' and '1e3' of the axis 'count' give the same stages");
  EXPECT_EQ(error_of(sweep("count: [1]", lone, "settings: { count: 1 }")).text,
            "'count' is both a setting and an axis");
  EXPECT_EQ(error_of(sweep("p: [{count: 1}], q: [{count: 2}]", lone)).text,
            "the axes 'p' and 'q' both set 'count' (in the variant p=1, q=2)");
  EXPECT_EQ(error_of(sweep("threads: [1, 2], count: [1, x]", timed())).text,
            "'count' must be an integer, not 'x' (in the variant count=x)");
  EXPECT_EQ(
      complaint(sweep("count: [1, 2]", lone, "settings: { save: out }")),
      "3: the 'save' of 'a,count=1' and the 'save' of 'a,count=2' would both write /no-such-folder/out | "
      "put ${count.name} in the path, so that each variant has its own file");
  Names axes;
  for (int i = 0; i < 64; ++i) axes.push_back(concat("x", i, ": [1, 2]"));
  EXPECT_EQ(error_of(sweep(join(axes, ", "), lone)).text,
            "with the axis 'x13', the matrix has more than 10000 variants");
}

TEST(Gathering, GivesARowItsContestants) {
  const std::string stages =
      "  a: { use: source }\n"
      "  fixed: { use: source, with: { fast: no } }\n"
      "  t: { use: timer, from: [a, fixed] }\n"
      "  later: { use: retime, from: t }\n"
      "  r: { use: table, from: later, with: { contestants: [fast] } }";
  EXPECT_EQ(shape(sweep("fast: [true, false], threads: [1, 2]", stages)),
            "a,fast=true a,fast=false fixed t,threads=1<a,fast=true a,fast=false fixed> "
            "t,threads=2<a,fast=true a,fast=false fixed> later,threads=1<t> later,threads=2<t> "
            "r<later,threads=1 later,threads=2>");
  EXPECT_EQ(shape(sweep("text: [llc, nvvm]", timed("text"))), "a,text=llc a,text=nvvm t<llc nvvm> r<t>");
  EXPECT_EQ(
      shape(sweep("text: [p, q], threads: [1, 2]", timed("text"), "exclude: [{ text: p, threads: 2 }]")),
      "a,text=p a,text=q t,threads=1<p q> t,threads=2<q> r<t,threads=1 t,threads=2>");
}

TEST(Gathering, ContestantsMayDifferInTheStagesOwnOptions) {
  const Graph graph = graph_of(sweep("block: [64, 128]", timed("block", "{ keep: out }")));
  ASSERT_EQ(graph.stages.size(), 3U);
  const std::vector<Edge>& inputs = graph.stages[1].inputs;
  ASSERT_EQ(names_of(inputs, &Edge::label), (Names{"a,block=64", "a,block=128"}));
  EXPECT_EQ(inputs[0].stage, inputs[1].stage);
  EXPECT_EQ(show(inputs[1].variant), "(block=128)");
  EXPECT_EQ(show(inputs[0].options), "(keep=/no-such-folder/out block=64)");
  EXPECT_EQ(show(inputs[1].options), "(keep=/no-such-folder/out block=128)");
  EXPECT_EQ(show(graph.stages[1].variant), "()");
}

TEST(Gathering, ExplainsMistakes) {
  EXPECT_EQ(complaint(sweep("fast: [true, false]", timed("fsat"))),
            "7: the matrix has no axis 'fsat' | did you mean 'fast'?");
  EXPECT_EQ(error_of(sweep("fast: [true, false], count: [1, 2]",
                           timed("fast") + "\n  s: { use: table, from: t, with: { contestants: [count] } }"))
                .text,
            "'r' takes [fast] as the contestants of 't', but 's' takes [count]");
}

}  // namespace
}  // namespace oxide::core::test
