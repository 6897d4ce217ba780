#include "run/outcome.hpp"

#include <algorithm>

namespace oxide::core {
namespace {

/// As it stands within the single quotes of a shell's word.
std::string escaped(const std::filesystem::path& path) {
  return replaced(path.string(), "'", "'\\''");
}

bool names(const Message& message, const std::filesystem::path& root) {
  const std::string text = message.text + message.fix;
  return text.find(root.string()) != std::string::npos || text.find(escaped(root)) != std::string::npos;
}

}  // namespace

const Published* Outcome::find(const std::string& output) const {
  const auto found = std::ranges::find(outputs, output, &Published::output);
  return found != outputs.end() ? &*found : nullptr;
}

std::string Outcome::failure() const {
  const auto error = std::ranges::find(messages, Level::Error, &Message::level);
  return error != messages.end() ? error->text : std::string();
}

bool Outcome::mentions(const std::filesystem::path& root) const {
  return std::ranges::any_of(messages, [&](const Message& it) { return names(it, root); });
}

bool Outcome::warns_of(const std::filesystem::path& root) const {
  return std::ranges::any_of(
      messages, [&](const Message& it) { return it.level == Level::Warning && names(it, root); });
}

void Outcome::move_mentions(const std::filesystem::path& from, const std::filesystem::path& to) {
  for (Message& message : messages) {
    for (std::string* text : {&message.text, &message.fix}) {
      *text = replaced(std::move(*text), from.string(), to.string());
      if (escaped(from) != from.string()) *text = replaced(std::move(*text), escaped(from), escaped(to));
    }
  }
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
