#include "run/run.hpp"

#include <algorithm>
#include <map>
#include <oxide/support/files.hpp>
#include <stdexcept>
#include <utility>

#include "base/console.hpp"
#include "run/history.hpp"
#include "run/out_folder.hpp"
#include "run/scheduler.hpp"
#include "run/worker_pool.hpp"

namespace oxide::core {
namespace {

std::string ending(const Outcome& outcome) {
  const std::string time = seconds_text(outcome.seconds);
  if (outcome.status == Status::Done) return "done in " + time;
  if (outcome.status == Status::CheckFailed) return "a check failed, after " + time;
  if (outcome.status == Status::Skipped) return "skipped, because " + outcome.messages.front().text;
  return "failed after " + time +
         (outcome.folder.empty() ? "" : "; its files are in " + outcome.folder.string());
}

class ProcessRunner final : public Runner {
 public:
  ProcessRunner(const Graph& graph, const Plan& plan, const RunOptions& options)
      : graph_(graph),
        options_(options),
        total_(plan.size()),
        out_(options.out, graph, plan),
        historian_(graph) {}

  void start(std::size_t index, std::vector<Input> inputs) override {
    const Stage& stage = graph_.stages[index];
    const Call call{.type = stage.type,
                    .callback = stage.type->run,
                    .label = stage.name,
                    .options = &stage.options,
                    .inputs = std::move(inputs),
                    .work_dir = out_.begin(stage.label),
                    .config_dir = graph_.config_dir,
                    .environment = options_.environment,
                    .variant = &stage.variant,
                    .history = write_history(index)};
    pool_.start(index, call, stage.timeout(),
                [this, &stage](const Message& message) { show(stage, message); });
  }

  std::pair<std::size_t, Outcome> wait() override {
    auto [index, outcome] = pool_.wait();
    const Stage& stage = graph_.stages[index];
    if (outcome.has_outputs()) commit(stage, outcome);
    if (!outcome.has_outputs()) out_.keep(stage.label, outcome);
    historian_.note(index, outcome);
    show_ending(stage, outcome);
    return {index, std::move(outcome)};
  }

  void abandon(std::size_t index, const Outcome& outcome) override {
    if (outcome.status != Status::Skipped) show(graph_.stages[index], outcome.messages.front());
    historian_.note(index, outcome);
    show_ending(graph_.stages[index], outcome);
  }

 private:
  std::filesystem::path write_history(std::size_t index) {
    if (graph_.stages[index].type->history_kinds.empty()) return {};
    if (!histories_) histories_.emplace();
    std::filesystem::path path = histories_->path() / concat(index, ".json");
    history::write(path, historian_.before(index));
    return path;
  }

  void commit(const Stage& stage, Outcome& outcome) {
    try {
      out_.commit(stage, outcome);
    } catch (const std::runtime_error& error) {
      outcome.status = Status::Failed;
      outcome.messages.push_back({Level::Error, error.what()});
      show(stage, outcome.messages.back());
    }
  }

  void show(const Stage& stage, const Message& message) {
    if (message.level == Level::Result) return;
    if (options_.quiet && (message.level == Level::Info || message.level == Level::Output)) return;
    if (message.level == Level::Warning) {
      const Stage* first = warned_by_.emplace(render(message), &stage).first->second;
      if (first != &stage) {
        if (!has(echoes_[&stage], first->label)) echoes_[&stage].push_back(first->label);
        return;
      }
    }
    print_diagnostic(render(message, stage.label));
  }

  void show_ending(const Stage& stage, const Outcome& outcome) {
    if (!options_.quiet) {
      const Names& echoed = echoes_[&stage];
      print_diagnostic(concat("[", ++ended_, "/", total_, "] ", stage.label, ": ", ending(outcome),
                              echoed.empty() ? "" : " (same warning as " + listing(echoed) + ")", "\n"));
    } else if (outcome.status != Status::Done) {
      // What was held back may be the only word of why it crashed.
      for (const Message& message : outcome.messages) {
        if (message.level == Level::Output) print_diagnostic(render(message, stage.label));
      }
    }
  }

  const Graph& graph_;
  const RunOptions& options_;
  std::size_t total_;
  std::size_t ended_ = 0;
  std::map<std::string, const Stage*> warned_by_;  ///< From a warning to the first stage that gave it.
  std::map<const Stage*, Names> echoes_;           ///< The stages whose warnings each one repeated.
  OutFolder out_;
  Historian historian_;
  std::optional<TemporaryFolder> histories_;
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
