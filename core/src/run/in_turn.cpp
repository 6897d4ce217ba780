#include "run/in_turn.hpp"

#include <cstdio>

#include "base/console.hpp"
#include "run/worker_pool.hpp"

namespace oxide::core {

std::vector<Outcome> run_in_turn(const std::vector<Body>& bodies) {
  std::vector<Outcome> outcomes;
  const auto show_output = [](const Outcome& outcome) {
    for (const Message& message : outcome.messages) {
      if (message.level == Level::Output) print_diagnostic(render({Level::Verbatim, message.text}));
    }
  };
  const auto keep = [&](Outcome outcome) {
    show_output(outcome);
    std::erase_if(outcome.messages, [](const Message& it) { return it.level == Level::Output; });
    outcomes.push_back(std::move(outcome));
  };
  while (outcomes.size() < bodies.size()) {
    const std::size_t first = outcomes.size();
    const auto rest = [&](const Send& send) {
      for (std::size_t i = first; i < bodies.size(); ++i) {
        const std::int32_t status = bodies[i](send);
        std::fflush(nullptr);
        send(PartEnded{status});
      }
      return OXIDE_OK;
    };
    WorkerPool pool;
    pool.start(0, Task{.body = rest, .part_ended = keep}, [](const Message& /*message*/) {});
    Outcome last = pool.wait().second;
    if (outcomes.size() >= bodies.size()) {
      show_output(last);
    } else if (outcomes.size() == first || last.ending == Ending::TimedOut) {
      keep(std::move(last));
    }
    // Otherwise an earlier body may have done the damage, so this one gets a new process before it is blamed.
  }
  return outcomes;
}

}  // namespace oxide::core
