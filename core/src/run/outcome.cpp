#include "run/outcome.hpp"

#include <algorithm>

namespace oxide::core {

const Published* Outcome::find(const std::string& output) const {
  const auto found = std::ranges::find(outputs, output, &Published::output);
  return found != outputs.end() ? &*found : nullptr;
}

std::string Outcome::failure() const {
  const auto error = std::ranges::find(messages, Level::Error, &Message::level);
  return error != messages.end() ? error->text : std::string();
}

bool Outcome::mentions(const std::filesystem::path& root) const {
  return std::ranges::any_of(messages, [&](const Message& message) {
    return (message.text + message.fix).find(root.string()) != std::string::npos;
  });
}

const char* name_of(Status status) {
  switch (status) {
    case Status::Done: return "done";
    case Status::CheckFailed: return "check-failed";
    case Status::Failed: return "failed";
    case Status::BadConfig: return "bad-config";
    case Status::Skipped: return "skipped";
    case Status::NotRun: break;
  }
  return "not-run";
}

int exit_status(const std::vector<Outcome>& outcomes) {
  int status = 0;
  for (const Outcome& outcome : outcomes) {
    if (outcome.status == Status::BadConfig) return 2;
    if (outcome.status != Status::Done && outcome.status != Status::NotRun) status = 1;
  }
  return status;
}

}  // namespace oxide::core
