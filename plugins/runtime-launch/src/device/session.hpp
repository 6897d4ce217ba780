// The process that calls the driver. A trap poisons a CUDA context, so that is never the stage's own.
#pragma once

#include <optional>
#include <oxide/measurements.hpp>
#include <utility>

#include "device/child.hpp"
#include "device/results.hpp"
#include "device/workspace.hpp"

namespace oxide::launch {

/// What that process keeps between jobs. Each part is made when first needed.
class Station {
 public:
  Station(const Library& library, const Plan& plan, const std::vector<Artifact>& inputs, Results& results)
      : library_(library), plan_(plan), inputs_(inputs), results_(results) {}

  const Plan& plan() const { return plan_; }
  Results& results() const { return results_; }

  /// Without the plan's limits, unless they were set before.
  const Gpu& bare_gpu();
  const Gpu& gpu();
  Workspace& workspace();
  Code code(std::size_t contestant) const { return read_code(inputs_[contestant]); }
  /// A new module each time, so that its statics are fresh.
  Program load(std::size_t contestant);

 private:
  const Library& library_;
  const Plan& plan_;
  const std::vector<Artifact>& inputs_;
  Results& results_;
  std::optional<Gpu> gpu_;
  bool limited_ = false;
  std::optional<Workspace> workspace_;
};

/// Runs jobs in that process, and starts another when it must. Its arguments outlive it.
class Session {
 public:
  /// Runs in the other process, so all that changes must reach it in the message.
  using Job = Message (*)(Station&, const Message&);

  Session(const Library& library, const Plan& plan, std::vector<Artifact> inputs)
      : library_(library),
        inputs_(std::move(inputs)),
        results_(plan),
        station_(library, plan, inputs_, results_) {}

  const Plan& plan() const { return station_.plan(); }
  bool emulated() const { return library_.emulated; }
  const Results& results() const { return results_; }

  /// Throws oxide::Error if the driver does not work.
  measurements::Device device();

  /// Why the driver does not load a contestant's code, if that is so.
  std::optional<Error> refusal(std::size_t contestant);
  void replace_code(std::size_t contestant, Artifact code);

  /// Throws what the job throws, or its death, as oxide::Error. That ends the process.
  Message ask(Job job, Message request, unsigned timeout_seconds = 0);
  /// The same for a job that launches kernels.
  Message launch(Job job, Message request, unsigned timeout_seconds = 0);
  /// What the last job wrote to standard output, unless it was taken before.
  std::string take_printed() { return std::exchange(printed_, {}); }

  /// Whether a kernel has run in the present process.
  bool is_used() const { return used_; }
  /// Makes sure that none has when the next job starts.
  void start_afresh();

 private:
  const Library& library_;
  std::vector<Artifact> inputs_;
  Results results_;
  Station station_;
  std::optional<Child> child_;
  bool used_ = false;
  std::string printed_;
};

/// Asks in a child process. Throws oxide::Error if the driver does not work.
measurements::Device probe_device(const Library& library);

}  // namespace oxide::launch
