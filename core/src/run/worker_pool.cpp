#include "run/worker_pool.hpp"

#include <poll.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <system_error>

#include "plugins/declarations.hpp"
#include "run/children.hpp"

namespace oxide::core {

WorkerPool::WorkerPool() {
  std::signal(SIGCHLD, SIG_DFL);  // Ignored, as a parent may leave it, it would discard exit statuses.
  sigset_t watched;
  sigemptyset(&watched);
  for (const int number : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction current{};
    sigaction(number, nullptr, &current);
    if (current.sa_handler != SIG_IGN) sigaddset(&watched, number);  // nohup keeps its effect.
  }
  signals_ = Descriptor(signalfd(-1, &watched, SFD_NONBLOCK | SFD_CLOEXEC));
  if (!signals_.is_open())
    throw std::system_error(errno, std::generic_category(), "cannot watch for signals");
  sigprocmask(SIG_BLOCK, &watched, &previous_mask_);
  strangers_ = list_children();
  adopted_before_ = adopt_orphans(true);
}

WorkerPool::~WorkerPool() {
  workers_.clear();
  kill_orphans();
  adopt_orphans(adopted_before_);
  sigprocmask(SIG_SETMASK, &previous_mask_, nullptr);
}

/// A worker that returns kills what it started. One that dies leaves it to us.
void WorkerPool::kill_orphans() const {
  kill_children([&](pid_t child) {
    return strangers_.contains(child) || getpgid(child) == getpgrp() ||
           std::ranges::any_of(workers_, [&](const auto& it) { return it.second.process() == child; });
  });
}

void WorkerPool::start(std::size_t id, const Task& task, const Worker::Listener& listener) {
  workers_.try_emplace(id, task, listener);
}

void WorkerPool::start(std::size_t id, const Call& call, std::optional<double> timeout,
                       const Worker::Listener& listener) {
  preload(*call.type);
  start(id, task_of(call, timeout), listener);
}

std::pair<std::size_t, Outcome> WorkerPool::wait() {
  for (;; sleep()) {
    signalfd_siginfo received{};
    while (read(signals_.number(), &received, sizeof received) > 0) {
      if (received.ssi_signo != SIGCHLD) throw Interrupted(static_cast<int>(received.ssi_signo));
    }
    for (auto entry = workers_.begin(); entry != workers_.end(); ++entry) {
      if (std::optional<Outcome> outcome = entry->second.advance()) {
        const std::size_t id = entry->first;
        workers_.erase(entry);
        if (outcome->ending != Ending::Returned) kill_orphans();
        return {id, std::move(*outcome)};
      }
    }
  }
}

void WorkerPool::sleep() {
  constexpr double longest = 3600;
  constexpr double idle = 0.01;  // A worker that is done sooner is not kept waiting for a chore.
  double seconds = chores_.empty() ? longest : idle;
  std::vector<pollfd> watched{{signals_.number(), POLLIN, 0}};
  for (const auto& [id, worker] : workers_) {
    for (const int descriptor : worker.descriptors()) watched.push_back({descriptor, POLLIN, 0});
    seconds = std::clamp(worker.seconds_left().value_or(longest), 0.0, seconds);
    seconds = std::clamp(worker.seconds_until_notice().value_or(longest), 0.0, seconds);
  }
  const int ready = poll(watched.data(), watched.size(), static_cast<int>(std::ceil(seconds * 1000)));
  if (ready == 0 && !chores_.empty()) {
    chores_.front()();
    chores_.pop_front();
  }
}

}  // namespace oxide::core
