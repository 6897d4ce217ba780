#include <gmock/gmock.h>

#include <oxide/plugin.hpp>
#include <oxide/report.hpp>
#include <oxide/support/files.hpp>

namespace oxide::report {
namespace {

using measurements::Speed;
using measurements::Verdict;

Contestant timed(const std::string& name, double time, Verdict verdict = Verdict::ok) {
  return {{.name = name, .verdict = verdict, .time = measurements::Time(std::vector(20, time))}};
}

Row on(const std::string& device, std::vector<Contestant> contestants) {
  return {.name = "row", .device = {device}, .contestants = std::move(contestants)};
}

TEST(Rank, OnlyCorrectResultsOfAGpuWinOrEnterAMean) {
  Report report{
      .baseline = "a",
      .rows = {on("gpu", {timed("a", 8), timed("b", 2)}), on("gpu", {timed("a", 8), timed("b", 8)}),
               on("gpu", {timed("a", 8), timed("b", 1, Verdict::wrong), timed("c", 9)}),
               on("gpu", {timed("a", 8, Verdict::differs), timed("b", 1), timed("c", 2)}),
               on("cpu", {timed("a", 8), timed("b", 1)}), on("gpu", {timed("a", 8), timed("b", 0)})}};
  rank(report);
  EXPECT_THAT(report.rows,
              testing::ElementsAre(testing::Field(&Row::fastest, "b"), testing::Field(&Row::fastest, ""),
                                   testing::Field(&Row::fastest, "a"), testing::Field(&Row::fastest, "b"),
                                   testing::Field(&Row::fastest, ""), testing::Field(&Row::fastest, "")));
  EXPECT_EQ(report.rows[4].timed(), 0U);
  const Summary b = summarize(report).at(1);
  EXPECT_EQ(b.rows, 2U);
  EXPECT_NEAR(b.geometric_mean.value_or(0), 0.5, 1e-12);
  EXPECT_EQ(b.faster, 1U);
  EXPECT_EQ(b.same, 1U);
}

TEST(Json, KeepsEveryField) {
  Report report{.engine = "1",
                .created = "now",
                .config = 1,
                .sweep = 2,
                .baseline = "a",
                .contestant_axes = {"x"},
                .stages = {{.id = "s"}},
                .rows = {on("gpu", {timed("a", 8), timed("b", 2)})}};
  Row& row = report.rows[0];
  row.variant["n"] = "1";
  row.method = {.l2 = "cold", .seed = ~0ULL};
  row.seeds["in"] = 7;
  row.contestants[1].compile = {{"s", 0.5, true}};
  row.contestants[1].code = {{"k",
                              1,
                              2,
                              3,
                              4,
                              5,
                              0.5,
                              {{"a", 1}},
                              {{"b", 2}},
                              {{"c", 3}},
                              {{"d", 4}},
                              "lib.rs",
                              6,
                              report.add_text("r"),
                              "p",
                              "s",
                              "pd",
                              "sd"}};
  rank(report);
  const Report again = from_json(to_json(report));
  EXPECT_EQ(to_json(again), to_json(report));
  const Contestant& b = again.rows.at(0).contestants.at(1);
  EXPECT_EQ(b.speed, Speed::faster);
  EXPECT_EQ(again.text(b.code.at(0).source), "r");
}

TEST(Json, ReadsAReportWithOnlyTheFirstFields) {
  const TemporaryFolder folder;
  write_file(folder.path() / "old.json",
             R"({"format": "oxide-report", "version": 1, "baseline": "a", "rows": [
    {"name": "launch", "failure": null, "kernels": ["k"], "fastest": "b",
     "device": {"kind": "gpu", "name": "G", "arch": "sm_90", "driver": "1"},
     "contestants": [{"name": "b", "verdict": "ok", "problems": [], "time": {"samples_us": [1, 3]}, "ratio": 0.5,
                      "checks": [{"buffer": "c", "elements": 1, "mismatches": 0, "max_error": 0}]}]}]})");
  const Report report = read(folder.path() / "old.json");
  const Contestant& b = report.rows.at(0).contestants.at(0);
  EXPECT_EQ(report.rows[0].fastest, "b");
  EXPECT_EQ(b.time.value_or(measurements::Time({0})).median, 2);
  EXPECT_EQ(b.ratio.value_or(measurements::Ratio()).value, 0.5);
  EXPECT_EQ(b.speed, Speed::unclear);

  write_file(folder.path() / "cut.json", R"({"format": "oxide-report", "version": 1})");
  EXPECT_THROW(read(folder.path() / "cut.json"), Error);
}

}  // namespace
}  // namespace oxide::report
