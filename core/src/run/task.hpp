// What a worker does, in its own process.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "run/outcome.hpp"
#include "run/wire.hpp"

namespace oxide::core {

using Send = std::function<void(const Event&)>;
/// Returns an OXIDE_ status. It sends Entering before it runs a plugin's code.
using Body = std::function<std::int32_t(const Send&)>;

struct Task {
  Body body;
  std::optional<double> timeout;  ///< In seconds, from Started on.
  /// Called in the engine for each PartEnded, with what was sent since the one before.
  std::function<void(Outcome)> part_ended;
};

/// Takes the stage's exclusive resource, loads its plugin and calls it. Only the call counts against
/// `timeout`. It borrows `call` until the worker has started.
Task task_of(const Call& call, std::optional<double> timeout);

/// The seconds that a plugin has for loading, and for one `check`. Throws a UsageError if they are set
/// wrongly.
double plugin_timeout();

/// The life of a new worker, which was forked from `engine` and writes to these pipes.
[[noreturn]] void work(const Body& body, pid_t engine, int events, int output) noexcept;

}  // namespace oxide::core
