// One task in a process, and a process group, of its own.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "run/descriptor.hpp"
#include "run/task.hpp"

namespace oxide::core {

class Worker {
 public:
  using Listener = std::function<void(const Message&)>;

  Worker(Task task, Listener listener);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Kills the worker and its group.
  ~Worker();

  pid_t process() const { return process_; }

  /// Reads what has arrived, without blocking. Returns the outcome once the process has ended.
  std::optional<Outcome> advance();

  /// advance() has work to do when one of these is readable, when SIGCHLD arrives, or after either time.
  std::vector<int> descriptors() const;
  std::optional<double> seconds_left() const;
  std::optional<double> seconds_until_notice() const;

 private:
  double seconds() const;
  void read_pipes(bool last);
  void take(const Event& event);
  void relay_output(bool last);
  void tell(const Message& message);
  int kill_and_reap();
  Status judge(std::int32_t returned);
  Message describe_fault(int wait_status, bool timed_out) const;

  Task task_;
  Listener listener_;
  double plugin_timeout_ = plugin_timeout();
  Entering place_;  ///< It has no moment once the callback has started.
  std::optional<std::chrono::steady_clock::time_point> entered_;
  pid_t process_ = 0;
  Descriptor events_;
  Descriptor output_;
  std::string event_bytes_;
  std::string output_bytes_;
  std::size_t output_relayed_ = 0;
  std::optional<std::chrono::steady_clock::time_point> started_;
  std::optional<std::int32_t> returned_;
  std::string fault_;     ///< What it did wrong, if its exit status will not say.
  bool noticed_ = false;  ///< Whether the listener was told that it is slow.
  Outcome outcome_;
};

}  // namespace oxide::core
