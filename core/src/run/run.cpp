#include "run/run.hpp"

#include <algorithm>
#include <deque>
#include <oxide/support/files.hpp>
#include <set>
#include <stdexcept>
#include <utility>

#include "base/console.hpp"
#include "cache/stage_cache.hpp"
#include "plugins/declarations.hpp"
#include "run/hints.hpp"
#include "run/history.hpp"
#include "run/out_folder.hpp"
#include "run/progress.hpp"
#include "run/resume.hpp"
#include "run/scheduler.hpp"
#include "run/worker_pool.hpp"

namespace oxide::core {
namespace {

/// A warning that names a file in the work folder is shown when that folder has its final name.
bool must_wait(const Message& message, const std::filesystem::path& work) {
  return message.level == Level::Warning && Outcome{.messages = {message}}.mentions(work);
}

class ProcessRunner final : public Runner {
 public:
  ProcessRunner(const Graph& graph, const Plan& plan, const RunOptions& options)
      : graph_(graph),
        plan_(plan),
        options_(options),
        progress_(graph, plan, options.jobs, options.quiet),
        out_(options.out, graph, plan),
        cache_(options.cache, options.environment, options.out),
        resumer_(graph, plan, out_, options.environment, options.resume),
        historian_(graph) {}

  void start(std::size_t index, std::vector<Input> inputs) override {
    const Stage& stage = graph_.stages[index];
    progress_.started(stage);
    try {
      begin(index, std::move(inputs));
    } catch (const std::runtime_error& error) {  // A full disk, or too many processes.
      const Message message{Level::Error, concat("cannot start: ", error.what())};
      progress_.show(stage, message);
      ready_.emplace_back(index, Outcome{.status = Status::Failed, .messages = {message}});
    }
  }

  std::pair<std::size_t, Outcome> wait() override {
    auto [index, outcome] = next_ended();
    const Stage& stage = graph_.stages[index];
    std::vector<std::size_t> unshown;
    if (const auto ended = running_.extract(index)) {
      const Call& call = ended.mapped();
      for (std::size_t i = 0; i < outcome.messages.size(); ++i) {
        if (must_wait(outcome.messages[i], call.work_dir)) unshown.push_back(i);
      }
      if (outcome.status == Status::Failed) {
        for (Message& hint : hints_after_failure(call, outcome.ending))
          progress_.show(stage, outcome.messages.emplace_back(std::move(hint)));
      }
    }
    if (!outcome.resumed) {
      if (outcome.has_outputs()) commit(stage, outcome);
      if (!outcome.has_outputs()) out_.keep(stage.label, outcome);
      cache_.finish(stage.label, outcome);
    }
    for (const std::size_t i : unshown) progress_.show(stage, outcome.messages[i]);
    historian_.note(index, outcome);
    progress_.ended(stage, outcome);
    return {index, std::move(outcome)};
  }

  void abandon(std::size_t index, const Outcome& outcome) override {
    if (outcome.status != Status::Skipped) progress_.show(graph_.stages[index], outcome.messages.front());
    historian_.note(index, outcome);
    progress_.ended(graph_.stages[index], outcome);
  }

 private:
  void begin(std::size_t index, std::vector<Input> inputs) {
    const Stage& stage = graph_.stages[index];
    const Call call{.type = stage.type,
                    .callback = stage.type->run,
                    .label = stage.name,
                    .options = &stage.options,
                    .inputs = std::move(inputs),
                    .work_dir = out_.begin(stage.label),
                    .config_dir = stage.config_dir,
                    .environment = options_.environment,
                    .variant = &stage.variant,
                    .history = write_history(index)};
    std::optional<Outcome> outcome = resumer_.keep(stage, call);
    if (!outcome) outcome = cache_.restore(stage.label, call);
    if (outcome) {
      for (const Message& message : outcome->messages) progress_.show(stage, message);
      ready_.emplace_back(index, std::move(*outcome));
      return;
    }
    pool_.start(index, call, stage.timeout(), [this, &stage, work = call.work_dir](const Message& message) {
      if (!must_wait(message, work)) progress_.show(stage, message);
    });
    running_.emplace(index, call);
    if (stage.type->cacheable && missed_.insert(stage.type).second) preload_after(index);
  }

  /// What follows a stage that missed the cache will probably miss too, and LLVM takes a while to load.
  void preload_after(std::size_t missed) {
    std::set<std::size_t> affected{missed};
    std::set<const StageType*> types;
    for (const std::size_t index : plan_) {
      const Stage& stage = graph_.stages[index];
      const auto is_affected = [&](const Edge& edge) { return affected.contains(edge.stage); };
      if (!stage.type->cacheable || std::ranges::none_of(stage.inputs, is_affected)) continue;
      affected.insert(index);
      if (types.insert(stage.type).second) pool_.when_idle([&stage] { preload(*stage.type); });
    }
  }

  std::pair<std::size_t, Outcome> next_ended() {
    if (ready_.empty()) return pool_.wait();
    auto ended = std::move(ready_.front());
    ready_.pop_front();
    return ended;
  }

  std::filesystem::path write_history(std::size_t index) {
    if (graph_.stages[index].type->history_kinds.empty()) return {};
    if (!histories_) histories_.emplace();
    std::filesystem::path path = histories_->path() / concat(index, ".json");
    history::History history = historian_.before(index);
    if (options_.sweeps.contains(index)) history.sweep = options_.sweeps.at(index);
    history::write(path, history);
    return path;
  }

  void commit(const Stage& stage, Outcome& outcome) {
    try {
      out_.commit(stage, outcome,
                  [&](const std::filesystem::path& work) { resumer_.record(stage, outcome, work); });
    } catch (const std::runtime_error& error) {
      outcome.status = Status::Failed;
      outcome.messages.push_back({Level::Error, error.what()});
      progress_.show(stage, outcome.messages.back());
    }
  }

  const Graph& graph_;
  const Plan& plan_;
  const RunOptions& options_;
  Progress progress_;
  OutFolder out_;
  StageCache cache_;
  Resumer resumer_;
  std::deque<std::pair<std::size_t, Outcome>> ready_;  ///< Stages that ended without a worker.
  std::map<std::size_t, Call> running_;
  Historian historian_;
  std::optional<TemporaryFolder> histories_;
  std::set<const StageType*> missed_;
  WorkerPool pool_;
};

}  // namespace

std::vector<Outcome> run_plan(const Graph& graph, const Plan& plan, const RunOptions& options) {
  ProcessRunner runner(graph, plan, options);
  return schedule(graph, plan, options.jobs, runner);
}

void print_results(const std::vector<Outcome>& outcomes) {
  const auto is_block = [](const std::string& text) { return std::ranges::count(text, '\n') > 1; };
  std::string previous;
  for (const Outcome& outcome : outcomes) {
    for (const Message& message : outcome.messages) {
      if (message.level != Level::Result) continue;
      const std::string text = render(message);
      if (!previous.empty() && (is_block(previous) || is_block(text))) print("\n");
      print(text);
      previous = text;
    }
  }
}

}  // namespace oxide::core
