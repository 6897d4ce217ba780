// Waits on several workers from one thread, so that forking is always safe.
#pragma once

#include <csignal>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "run/worker.hpp"

namespace oxide::core {

/// Ctrl-C or the like. Unwinding kills the workers; main then dies of the same signal.
class Interrupted : public std::exception {
 public:
  explicit Interrupted(int signal) : signal_(signal) {}
  int signal() const { return signal_; }
  const char* what() const noexcept override { return "interrupted"; }

 private:
  int signal_;
};

/// While it lives, signals that would end the engine become an Interrupted from wait().
class WorkerPool {
 public:
  WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  void start(std::size_t id, const Task& task, const Worker::Listener& listener);
  /// See task_of.
  void start(std::size_t id, const Call& call, std::optional<double> timeout,
             const Worker::Listener& listener);
  /// Blocks until a worker ends. One must have been started.
  std::pair<std::size_t, Outcome> wait();
  /// wait() does these, one at a time, whenever the workers have been silent for a moment.
  void when_idle(std::function<void()> chore) { chores_.push_back(std::move(chore)); }

 private:
  void sleep();
  void kill_orphans() const;

  std::set<pid_t> strangers_;  ///< Children that we had before, such as a shell's `>(tee log)`.
  bool adopted_before_ = false;
  sigset_t previous_mask_{};
  Descriptor signals_;
  std::map<std::size_t, Worker> workers_;
  std::deque<std::function<void()>> chores_;
};

}  // namespace oxide::core
