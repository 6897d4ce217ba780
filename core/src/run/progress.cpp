#include "run/progress.hpp"

#include <algorithm>
#include <cmath>

#include "base/console.hpp"

namespace oxide::core {
namespace {

/// About a screenful.
constexpr std::size_t most_stages_listed = 20;

std::string ending(const Outcome& outcome) {
  const std::string time = seconds_text(outcome.seconds);
  if (outcome.resumed)
    return outcome.status == Status::Done ? "kept from the earlier run"
                                          : "a check failed in the earlier run, which is kept";
  if (outcome.status == Status::Done && outcome.cached) return "cached";
  if (outcome.status == Status::Done) return "done in " + time;
  if (outcome.status == Status::CheckFailed) return "a check failed, after " + time;
  if (outcome.status == Status::Skipped) return "skipped, because " + outcome.messages.front().text;
  return "failed after " + time +
         (outcome.folder.empty() ? "" : "; its files are in " + outcome.folder.string());
}

std::string rough_time(double seconds) {
  if (seconds < 90) return concat(std::max(std::lround(seconds), 1L), " s");
  const long minutes = std::lround(seconds / 60);
  return minutes < 90 ? concat(minutes, " min") : concat(minutes / 60, " h ", minutes % 60, " min");
}

std::string count_if_any(std::size_t count, const char* what) {
  return count > 0 ? concat(", ", count, " ", what) : "";
}

}  // namespace

Progress::Progress(const Graph& graph, const Plan& plan, std::size_t jobs, bool quiet)
    : total_(plan.size()),
      jobs_(jobs),
      quiet_(quiet),
      one_line_(!quiet && total_ > most_stages_listed && can_show_status()) {
  for (const std::size_t index : plan) {
    const Stage& stage = graph.stages[index];
    Pace& pace = paces_[stage.name];
    pace.takes_turns = !stage.type->exclusive_resource.empty();
    ++pace.left;
    for (const Edge& edge : stage.inputs) sources_.insert(&graph.stages[edge.stage]);
  }
}

Progress::~Progress() {
  if (one_line_) show_status({});
}

void Progress::started(const Stage& stage) {
  running_.push_back({&stage});
  redraw();
}

void Progress::show(const Stage& stage, const Message& message) {
  if (message.level == Level::Result) return;
  if (quiet_ && (message.level == Level::Info || message.level == Level::Output)) return;
  if (message.level == Level::Info) return show_info(stage, message);
  if (message.level == Level::Warning) {
    const Stage* first = warned_by_.emplace(render(message), &stage).first->second;
    if (first != &stage) {
      if (!has(echoes_[&stage], first->label)) echoes_[&stage].push_back(first->label);
      return;
    }
  }
  print_diagnostic(render(message, stage.label));
}

void Progress::show_info(const Stage& stage, const Message& message) {
  // What a last stage says may be all that the run has to show.
  if (!one_line_ || !sources_.contains(&stage)) return print_diagnostic(render(message, stage.label));
  const auto running = std::ranges::find(running_, &stage, &Running::stage);
  if (running != running_.end()) running->note = message.text;
  redraw();
}

void Progress::ended(const Stage& stage, const Outcome& outcome) {
  std::erase_if(running_, [&](const Running& it) { return it.stage == &stage; });
  ++ended_;
  if (outcome.cached) ++cached_;
  if (outcome.status == Status::Skipped) {
    ++skipped_;
  } else if (outcome.status != Status::Done) {
    ++failed_;
  }
  Pace& pace = paces_[stage.name];
  --pace.left;
  if (outcome.has_outputs()) {
    ++pace.timed;
    // The launches that a resumed run has left take as long as the ones that it kept once did.
    pace.seconds += stage.type->launches ? outcome.reused_seconds.value_or(outcome.seconds) : outcome.seconds;
  }
  redraw();
  print_ending(stage, outcome);
  if (!one_line_ || ended_ < total_) return;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began_;
  print_diagnostic(concat(total_, " stages in ", rough_time(taken.count()), count_if_any(cached_, "cached"),
                          count_if_any(failed_, "failed"), count_if_any(skipped_, "skipped"), "\n"));
}

void Progress::print_ending(const Stage& stage, const Outcome& outcome) {
  if (quiet_) {
    if (outcome.status == Status::Done) return;
    // What was held back may be the only word of why it crashed.
    for (const Message& message : outcome.messages) {
      if (message.level == Level::Output) print_diagnostic(render(message, stage.label));
    }
  } else if (!one_line_ || (outcome.status != Status::Done && outcome.status != Status::Skipped)) {
    const Names& echoed = echoes_[&stage];
    print_diagnostic(concat("[", ended_, "/", total_, "] ", stage.label, ": ", ending(outcome),
                            echoed.empty() ? "" : " (same warning as " + listing(echoed) + ")", "\n"));
  }
}

/// Unknown until one variant has ended of every stage that has several left.
std::optional<double> Progress::seconds_left() const {
  double in_turn = 0;
  double all = 0;
  for (const auto& [name, pace] : paces_) {
    if (pace.timed == 0 && pace.left > 1) return std::nullopt;
    if (pace.timed == 0) continue;
    const double seconds = pace.seconds / static_cast<double>(pace.timed) * static_cast<double>(pace.left);
    all += seconds;
    if (pace.takes_turns) in_turn += seconds;
  }
  if (all <= 0) return std::nullopt;
  return std::max(in_turn, all / static_cast<double>(jobs_));
}

void Progress::redraw() const {
  if (!one_line_) return;
  if (ended_ == total_) return show_status({});
  std::string line = concat("[", ended_, "/", total_, count_if_any(failed_, "failed"), "]");
  if (const std::optional<double> seconds = seconds_left())
    line += " about " + rough_time(*seconds) + " left:";
  Names running;
  for (const Running& it : running_)
    running.push_back(it.stage->label + (it.note.empty() ? "" : " (" + it.note + ")"));
  show_status(line + " " + join(running, "; "));
}

}  // namespace oxide::core
