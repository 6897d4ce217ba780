// Tells on standard error how a run goes: a line for each stage or, for many stages on a terminal, one line
// that changes.
#pragma once

#include <chrono>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/plan.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

class Progress {
 public:
  /// `quiet` leaves only warnings, errors and tools' diagnostics.
  Progress(const Graph& graph, const Plan& plan, std::size_t jobs, bool quiet);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void started(const Stage& stage);
  void show(const Stage& stage, const Message& message);
  void ended(const Stage& stage, const Outcome& outcome);

 private:
  /// The variants of one of the config's stages.
  struct Pace {
    bool takes_turns = false;
    std::size_t left = 0;
    std::size_t timed = 0;
    double seconds = 0;
  };

  struct Running {
    const Stage* stage = nullptr;
    std::string note;  ///< What it last said.
  };

  void show_info(const Stage& stage, const Message& message);
  void print_ending(const Stage& stage, const Outcome& outcome);
  std::optional<double> seconds_left() const;
  void redraw() const;

  std::size_t total_;
  std::size_t jobs_;
  bool quiet_;
  bool one_line_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::size_t ended_ = 0;
  std::size_t cached_ = 0;
  std::size_t failed_ = 0;
  std::size_t skipped_ = 0;
  std::vector<Running> running_;
  std::map<std::string, Pace> paces_;
  std::set<const Stage*> sources_;                 ///< Those whose outputs a planned stage takes.
  std::map<std::string, const Stage*> warned_by_;  ///< From a warning to the first stage that gave it.
  std::map<const Stage*, Names> echoes_;           ///< The stages whose warnings each one repeated.
};

}  // namespace oxide::core
