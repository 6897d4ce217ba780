#include "contests.hpp"

#include <gmock/gmock.h>

#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

namespace oxide::compare {
namespace {

using measurements::Verdict;
using testing::ElementsAre;

class Contests : public testing::Test {
 protected:
  Contests() {
    stage("mir", "frontend-mir", "",
          {{"source", "/home/me/k.rs"}, {"arch", "compute_90"}, {"release", true}});
    stage("llvm", "llvm-emit", "mir", {{"release", true}, {"nvvm_opts", true}});
    stage("llc", "ptx-llc", "llvm", {{"fma_contraction", true}, {"copy_to", "/home/me/k.ptx"}});
    stage("nvvm", "ptx-nvvm", "llvm", {{"fma_contraction", true}});
    stage("llc-exact", "ptx-llc", "llvm", {{"fma_contraction", false}});
    stage("nvvm-exact", "ptx-nvvm", "llvm", {{"fma_contraction", false}});
    stage("nvvm-cubin", "ptx-assemble", "nvvm", {});
    stage("nvcc", "exec", "", {});
  }

  void stage(const std::string& id, const std::string& use, const std::string& from, json::object options) {
    report_.stages.push_back({.id = id, .use = use, .options = std::move(options)});
    if (!from.empty()) report_.stages.back().from.push_back({from, ""});
  }

  /// Each contestant is named after its stage, and maybe "@BLOCK". A time of 0 is a wrong result.
  report::Row& row(std::vector<std::string> kernels,
                   const std::vector<std::pair<std::string, double>>& times) {
    report::Row& row = report_.rows.emplace_back();
    row.name = concat("row", report_.rows.size());
    row.kernels = std::move(kernels);
    row.device = {.kind = "gpu", .name = "H100"};
    for (const auto& [name, time] : times) {
      report::Contestant& it = row.contestants.emplace_back();
      const std::size_t at = name.find('@');
      it.name = name;
      it.stage = name.substr(0, at);
      it.verdict = time == 0 ? Verdict::wrong : Verdict::ok;
      if (time != 0) it.time.emplace(std::vector(10, time));
      const std::uint32_t block = at == std::string::npos ? 256 : std::stoi(name.substr(at + 1));
      it.kernels.push_back({.name = row.kernels[0], .block = {block, 1, 1}});
    }
    return row;
  }

  winners::Contest contest(const std::string& kernel, std::size_t index = 0) const {
    return hold_contests(report_).at(kernel).at(index);
  }

  static std::vector<std::string> order(const winners::Contest& contest) {
    std::vector<std::string> names;
    names.reserve(contest.ranking.size());
    for (const winners::Entry& entry : contest.ranking) names.push_back(entry.name + (entry.tie ? "=" : ""));
    return names;
  }

  report::Report report_;
};

TEST_F(Contests, RanksByTheGeometricMean) {
  row({"k"}, {{"llc", 4}, {"nvvm-cubin", 1}});
  row({"k"}, {{"llc", 100}, {"nvvm-cubin", 200}});
  const winners::Contest won = contest("k");
  EXPECT_THAT(order(won), ElementsAre("nvvm-cubin", "llc"));
  EXPECT_EQ(won.ranking[0].recipe, winners::Recipe{"ptx-nvvm"});
  EXPECT_EQ(won.ranking[0].arch, "sm_90");
  EXPECT_EQ(won.ranking[1].recipe, winners::Recipe{"ptx-llc"});
  EXPECT_EQ(won.ranking[1].ratio, 1.4142);
  EXPECT_EQ(won.ranking[1].time_us, 20);
}

TEST_F(Contests, WrongCodeIsOutAtEveryBlockSize) {
  row({"k"}, {{"llc@64", 9}, {"llc@128", 8}, {"nvvm@64", 1}, {"nvvm@128", 1}});
  row({"k"}, {{"llc@64", 9}, {"llc@128", 8}, {"nvvm@64", 1}, {"nvvm@128", 0}});
  const winners::Contest won = contest("k");
  EXPECT_THAT(order(won), ElementsAre("llc@128", "llc@64"));
  EXPECT_EQ(json::serialize(won.ranking[0].launch), R"({"block":[128,1,1]})");
  EXPECT_EQ(won.others.at(0).reason, "the same code as nvvm@128, wrong in row2");
}

TEST_F(Contests, ATieGoesToThePlainestRecipe) {
  row({"k"}, {{"nvvm", 1000}, {"llc-exact", 999}, {"llc", 1002}, {"nvvm-exact", 1010}});
  EXPECT_THAT(order(contest("k")), ElementsAre("llc=", "nvvm=", "llc-exact=", "nvvm-exact"));
}

TEST_F(Contests, AForeignContestantIsOnlyNoted) {
  row({"k"}, {{"nvcc", 5}, {"llc", 10}});
  row({"cuda"}, {{"nvcc", 5}});
  EXPECT_THAT(order(contest("k")), ElementsAre("llc"));
  EXPECT_EQ(contest("k").others.at(0).ratio, 0.5);
  EXPECT_FALSE(hold_contests(report_).contains("cuda"));
}

TEST_F(Contests, RowsWithOtherCodeAreAnotherContest) {
  row({"k"}, {{"llc", 1}, {"nvvm", 2}});
  row({"k"}, {{"llc-exact", 9}, {"nvvm-exact", 3}});
  EXPECT_THAT(order(contest("k", 0)), ElementsAre("llc", "nvvm"));
  EXPECT_EQ(describe(contest("k", 1).ranking.at(0).recipe), "ptx-nvvm, fma_contraction=false");
}

TEST_F(Contests, AJointTimeCountsOnlyWithoutAnother) {
  row({"k"}, {{"llc", 1}, {"nvvm", 2}});
  row({"k", "next"}, {{"llc", 90}, {"nvvm", 3}});
  EXPECT_THAT(order(contest("k")), ElementsAre("llc", "nvvm"));
  EXPECT_THAT(order(contest("next")), ElementsAre("nvvm", "llc"));
  EXPECT_THAT(contest("next").timed_with, ElementsAre("k"));
}

TEST_F(Contests, TheEmulatorPicksNothing) {
  row({"k"}, {{"llc", 1}, {"nvvm", 2}}).device.kind = "cpu";
  EXPECT_TRUE(hold_contests(report_).empty());
}

TEST_F(Contests, RecordingAgainKeepsWhatWasNotMeasured) {
  row({"kept"}, {{"llc", 1}, {"nvvm", 2}});
  row({"k"}, {{"llc", 1}, {"nvvm", 2}});
  row({"k"}, {{"llc-exact", 1}, {"nvvm-exact", 2}});
  const TemporaryFolder folder;
  winners::write(folder.path() / "w.json", hold_contests(report_));
  winners::Record record = winners::read(folder.path() / "w.json");

  report_.rows.clear();
  row({"k"}, {{"llc", 0}, {"nvvm", 2}});
  winners::update(record, hold_contests(report_));
  EXPECT_THAT(order(record.at("kept").at(0)), ElementsAre("llc", "nvvm"));
  ASSERT_EQ(record.at("k").size(), 2U);
  EXPECT_THAT(order(record["k"][0]), ElementsAre("nvvm"));
  EXPECT_THAT(order(record["k"][1]), ElementsAre("llc-exact", "nvvm-exact"));
}

}  // namespace
}  // namespace oxide::compare
