#include "run/scheduler.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace oxide::core {
namespace {

class Scheduler {
 public:
  Scheduler(const Graph& graph, const Plan& plan, std::size_t jobs, Runner& runner)
      : graph_(graph),
        plan_(plan),
        jobs_(jobs),
        runner_(runner),
        outcomes_(graph.stages.size()),
        followers_(graph.stages.size()),
        awaited_(plan.size()) {
    for (std::size_t position = 0; position < plan.size(); ++position) {
      const std::vector<Edge>& inputs = graph.stages[plan[position]].inputs;
      for (const Edge& edge : inputs) followers_[edge.stage].push_back(position);
      awaited_[position] = inputs.size();
      if (inputs.empty()) unblocked_.insert(position);
    }
  }

  std::vector<Outcome> run() {
    for (;;) {
      while (!unblocked_.empty()) admit(unblocked_.extract(unblocked_.begin()).value());
      while (running_ < jobs_ && start_next()) ++running_;
      if (running_ == 0) return std::move(outcomes_);
      auto [stage, outcome] = runner_.wait();
      --running_;
      held_.erase(graph_.stages[stage].type->exclusive_resource);
      end(stage, std::move(outcome));
    }
  }

 private:
  void end(std::size_t stage, Outcome outcome) {
    outcomes_[stage] = std::move(outcome);
    for (const std::size_t position : followers_[stage]) {
      if (--awaited_[position] == 0) unblocked_.insert(position);
    }
  }

  /// Queues or abandons a stage whose sources have all ended.
  void admit(std::size_t position) {
    const std::size_t index = plan_[position];
    const Stage& stage = graph_.stages[index];
    const std::vector<Input> inputs = gather(stage);
    const auto is_missing = [](const Input& input) { return !input.failure.empty(); };
    const auto missing = std::ranges::find_if(inputs, is_missing);
    if (!stage.origin.failure.empty()) {
      abandon(index, {.status = Status::Failed, .messages = {{Level::Error, stage.origin.failure}}});
    } else if (stage.fault) {
      const bool bad_config = stage.type->is_missing || stage.check_failed;
      abandon(index, {.status = bad_config ? Status::BadConfig : Status::Failed, .messages = {*stage.fault}});
    } else if (missing != inputs.end() &&
               (!stage.type->survives_failure || std::ranges::all_of(inputs, is_missing))) {
      abandon(index, for_want_of(stage.inputs[static_cast<std::size_t>(missing - inputs.begin())]));
    } else if (const Edge* edge = find_unpublished(stage)) {
      abandon(index, for_want_of(*edge));
    } else {
      queues_[stage.type->exclusive_resource].insert(position);
    }
  }

  /// Starts the earliest in the plan whose resource is free. Returns false if there is none.
  bool start_next() {
    std::set<std::size_t>* first = nullptr;
    for (auto& [resource, queue] : queues_) {
      if (queue.empty() || held_.contains(resource)) continue;
      if (first == nullptr || *queue.begin() < *first->begin()) first = &queue;
    }
    if (first == nullptr) return false;
    const std::size_t index = plan_[first->extract(first->begin()).value()];
    const Stage& stage = graph_.stages[index];
    if (!stage.type->exclusive_resource.empty()) held_.insert(stage.type->exclusive_resource);
    runner_.start(index, gather(stage));
    return true;
  }

  std::vector<Input> gather(const Stage& stage) const {
    std::vector<Input> inputs;
    inputs.reserve(stage.inputs.size());
    for (const Edge& edge : stage.inputs) inputs.push_back(gather(edge));
    return inputs;
  }

  Input gather(const Edge& edge) const {
    const Outcome& source = outcomes_[edge.stage];
    Input input{.label = edge.label,
                .kind = edge.kind,
                .stage = graph_.stages[edge.stage].id(),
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

  Outcome for_want_of(const Edge& edge) const {
    const Outcome& source = outcomes_[edge.stage];
    const std::string failure = gather(edge).failure;
    if (source.has_outputs())
      return {.status = Status::Failed, .messages = {{Level::Error, failure, "", place_of(edge.at)}}};
    const bool is_cause = source.status != Status::Skipped;
    const std::string reason = is_cause ? quote(graph_.stages[edge.stage].label) + " failed" : failure;
    return {.status = Status::Skipped, .messages = {{Level::Info, reason}}};
  }

  void abandon(std::size_t index, Outcome outcome) {
    runner_.abandon(index, outcome);
    end(index, std::move(outcome));
  }

  const Graph& graph_;
  const Plan& plan_;
  std::size_t jobs_;
  Runner& runner_;
  std::vector<Outcome> outcomes_;
  std::size_t running_ = 0;
  std::set<std::string> held_;
  // These hold positions in the plan.
  std::vector<std::vector<std::size_t>> followers_;      ///< For each stage.
  std::vector<std::size_t> awaited_;                     ///< For each position, its sources yet to end.
  std::set<std::size_t> unblocked_;                      ///< Those with none, until they are admitted.
  std::map<std::string, std::set<std::size_t>> queues_;  ///< By the resource that they need, if any.
};

}  // namespace

std::vector<Outcome> schedule(const Graph& graph, const Plan& plan, std::size_t jobs, Runner& runner) {
  return Scheduler(graph, plan, jobs, runner).run();
}

}  // namespace oxide::core
