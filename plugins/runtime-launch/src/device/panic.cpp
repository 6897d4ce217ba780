#include "device/panic.hpp"

namespace oxide::launch {
namespace {

/// Removes the text up to the first `end`, and that too.
std::optional<std::string_view> take_until(std::string_view& text, std::string_view end) {
  const std::size_t found = text.find(end);
  if (found == std::string_view::npos) return std::nullopt;
  const std::string_view taken = text.substr(0, found);
  text.remove_prefix(found + end.size());
  return taken;
}

std::string spaced(std::string_view numbers) {
  std::string text;
  for (const char c : numbers) text += c == ',' ? ", " : std::string(1, c);
  return text;
}

}  // namespace

std::optional<Panic> find_panic(std::string_view printed) {
  const auto before = take_until(printed, ": Rust panic: block: [");
  const auto block = take_until(printed, "], thread: [");
  const auto thread = take_until(printed, "] Assertion `");
  if (!before || !block || !thread) return std::nullopt;
  // The last one, since the message may hold any text.
  const std::string_view message = printed.substr(0, printed.rfind("` failed."));
  const std::string_view place = before->substr(before->rfind('\n') + 1);
  return Panic{std::string(place), spaced(*block), spaced(*thread), std::string(message)};
}

}  // namespace oxide::launch
