#include "run/scheduler.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <map>

#include "fixture.hpp"

namespace oxide::core::test {
namespace {

/// Ends stages in the order that they started, and logs "+started", "-ended" and "!abandoned".
class FakeRunner final : public Runner {
 public:
  FakeRunner(const Graph& graph, std::map<std::string, Status> endings)
      : graph_(graph), endings_(std::move(endings)) {}

  void start(std::size_t stage, std::vector<Input> inputs) override {
    std::string entry = "+" + label(stage);
    for (const Input& input : inputs) {
      if (!input.failure.empty()) entry += "[" + input.label + ": " + input.failure + "]";
    }
    log.push_back(entry);
    running_.push_back(stage);
  }

  std::pair<std::size_t, Outcome> wait() override {
    const std::size_t stage = running_.front();
    running_.pop_front();
    log.push_back("-" + label(stage));
    Outcome outcome{.status = endings_.contains(label(stage)) ? endings_[label(stage)] : Status::Done};
    if (outcome.status != Status::Done) outcome.messages = {{Level::Error, "broke"}};
    if (outcome.has_outputs()) outcome.outputs = {{"out", label(stage)}};
    return {stage, outcome};
  }

  void abandon(std::size_t stage, const Outcome& /*outcome*/) override { log.push_back("!" + label(stage)); }

  Names log;

 private:
  const std::string& label(std::size_t stage) const { return graph_.stages[stage].label; }

  const Graph& graph_;
  std::map<std::string, Status> endings_;
  std::deque<std::size_t> running_;
};

Graph fork_and_join() {
  return graph_of(with_stages(
      "  report: { use: pass, from: join }\n  top: { use: source }\n  a: { use: pass, from: top }\n"
      "  b: { use: pass, from: top }\n  b2: { use: pass, from: b }\n  join: { use: launch, from: [a, b2] }"));
}

std::string trace(const Graph& graph, std::size_t jobs, const std::map<std::string, Status>& endings = {}) {
  FakeRunner runner(graph, endings);
  const int status = exit_status(schedule(graph, graph.order, jobs, runner));
  return concat(join(runner.log, " "), " = ", status);
}

std::string labels(const Graph& graph, const Plan& plan) {
  Names names;
  names.reserve(plan.size());
  for (const std::size_t stage : plan) names.push_back(graph.stages[stage].label);
  return join(names, " ");
}

TEST(Scheduler, RunsIndependentStagesTogetherUpToTheLimit) {
  EXPECT_EQ(trace(fork_and_join(), 4), "+top -top +a +b -a -b +b2 -b2 +join -join +report -report = 0");
  EXPECT_EQ(trace(fork_and_join(), 1), "+top -top +a -a +b -b +b2 -b2 +join -join +report -report = 0");
}

TEST(Scheduler, StopsOnlyWhatDependsOnAFailure) {
  EXPECT_EQ(trace(fork_and_join(), 4, {{"a", Status::Failed}}),
            "+top -top +a +b -a -b +b2 -b2 +join[a: broke] -join +report -report = 1");
  EXPECT_EQ(trace(fork_and_join(), 4, {{"b", Status::BadConfig}}),
            "+top -top +a +b -a -b !b2 +join[b2: 'b' failed] -join +report -report = 2");
  EXPECT_EQ(trace(fork_and_join(), 4, {{"top", Status::Failed}}), "+top -top !a !b !b2 !join !report = 1");
}

TEST(Scheduler, GoesOnAfterAFailedCheck) {
  EXPECT_EQ(trace(fork_and_join(), 4, {{"join", Status::CheckFailed}}),
            "+top -top +a +b -a -b +b2 -b2 +join -join +report -report = 1");
}

TEST(Scheduler, NeverSharesAnExclusiveResource) {
  const Graph graph = graph_of(
      with_stages("  top: { use: source }\n  x: { use: launch, from: top }\n  y: { use: launch, from: top }\n"
                  "  z: { use: pass, from: top }"));
  EXPECT_EQ(trace(graph, 4), "+top -top +x +z -x +y -z -y = 0");
}

TEST(Plan, SelectsStages) {
  const Graph graph = fork_and_join();
  EXPECT_EQ(labels(graph, plan_until(graph, {})), "top a b b2 join report");
  EXPECT_EQ(labels(graph, plan_until(graph, {"b2"})), "top b b2");
  EXPECT_EQ(labels(graph, plan_before_launch(graph)), "top a b b2");
}

}  // namespace
}  // namespace oxide::core::test
