#include "run/scheduler.hpp"

#include <algorithm>
#include <set>

namespace oxide::core {
namespace {

class Scheduler {
 public:
  Scheduler(const Graph& graph, std::size_t jobs, Runner& runner)
      : graph_(graph), jobs_(jobs), runner_(runner), outcomes_(graph.stages.size()) {}

  std::vector<Outcome> run(Plan waiting) {
    for (;;) {
      // Sources come first, so one pass carries a failure to all that depends on it.
      Plan still_waiting;
      for (const std::size_t stage : waiting) {
        if (!dispatch(stage)) still_waiting.push_back(stage);
      }
      waiting = std::move(still_waiting);
      if (running_.empty()) return std::move(outcomes_);
      auto [stage, outcome] = runner_.wait();
      running_.erase(stage);
      outcomes_[stage] = std::move(outcome);
    }
  }

 private:
  /// Starts or abandons the stage. Returns false if it must wait.
  bool dispatch(std::size_t index) {
    const Stage& stage = graph_.stages[index];
    std::vector<Input> inputs;
    for (const Edge& edge : stage.inputs) {
      if (outcomes_[edge.stage].status == Status::NotRun) return false;
      inputs.push_back(gather(edge));
    }
    const auto is_missing = [](const Input& input) { return !input.failure.empty(); };
    const auto missing = std::ranges::find_if(inputs, is_missing);
    if (missing != inputs.end() &&
        (!stage.type->survives_failure || std::ranges::all_of(inputs, is_missing))) {
      abandon(index, stage.inputs[static_cast<std::size_t>(missing - inputs.begin())], missing->failure);
      return true;
    }
    if (const Edge* edge = find_unpublished(stage)) {
      abandon(index, *edge, gather(*edge).failure);
      return true;
    }
    if (running_.size() >= jobs_ || is_held(stage.type->exclusive_resource)) return false;
    running_.insert(index);
    runner_.start(index, std::move(inputs));
    return true;
  }

  Input gather(const Edge& edge) const {
    const Outcome& source = outcomes_[edge.stage];
    Input input{.label = edge.label,
                .kind = edge.kind,
                .stage = graph_.stages[edge.stage].label,
                .variant = &edge.variant,
                .options = &edge.options};
    if (!source.has_outputs()) {
      input.failure = source.status == Status::Skipped ? source.messages.front().text : source.failure();
      if (input.failure.empty()) input.failure = "failed";
    } else if (const Published* output = source.find(edge.output)) {
      input.path = output->path;
      input.manifest = output->manifest;
    } else {
      input.failure =
          quote(graph_.stages[edge.stage].label) + " did not make its output " + quote(edge.output);
    }
    return input;
  }

  /// An input whose stage claimed success without making it. Nothing else would fail the run for that.
  const Edge* find_unpublished(const Stage& stage) const {
    const auto found = std::ranges::find_if(stage.inputs, [&](const Edge& edge) {
      return outcomes_[edge.stage].status == Status::Done &&
             outcomes_[edge.stage].find(edge.output) == nullptr;
    });
    return found != stage.inputs.end() ? &*found : nullptr;
  }

  void abandon(std::size_t index, const Edge& edge, const std::string& failure) {
    const Outcome& source = outcomes_[edge.stage];
    Outcome& outcome = outcomes_[index];
    if (source.has_outputs()) {
      outcome = {.status = Status::Failed, .messages = {{Level::Error, failure, "", place_of(edge.at)}}};
    } else {
      const bool is_cause = source.status != Status::Skipped;
      const std::string reason = is_cause ? quote(graph_.stages[edge.stage].label) + " failed" : failure;
      outcome = {.status = Status::Skipped, .messages = {{Level::Info, reason}}};
    }
    runner_.abandon(index, outcome);
  }

  bool is_held(const std::string& resource) const {
    return !resource.empty() && std::ranges::any_of(running_, [&](std::size_t stage) {
      return graph_.stages[stage].type->exclusive_resource == resource;
    });
  }

  const Graph& graph_;
  std::size_t jobs_;
  Runner& runner_;
  std::vector<Outcome> outcomes_;
  std::set<std::size_t> running_;
};

}  // namespace

std::vector<Outcome> schedule(const Graph& graph, const Plan& plan, std::size_t jobs, Runner& runner) {
  return Scheduler(graph, jobs, runner).run(plan);
}

}  // namespace oxide::core
