#include "base/message.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

namespace oxide::core {
namespace {

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

std::string render_excerpt(const Place& place) {
  constexpr std::size_t reach = 100;
  const std::string& line = place.excerpt;
  const std::size_t caret = std::min(static_cast<std::size_t>(std::max(place.column, 1) - 1), line.size());
  std::size_t begin = caret > reach ? caret - reach : 0;
  std::size_t end = std::min(line.size(), caret + reach);
  while (begin < caret && continues_character(line[begin])) ++begin;
  while (end < line.size() && continues_character(line[end])) ++end;

  std::string indent;
  for (const char byte : line.substr(begin, caret - begin)) {
    if (!continues_character(byte)) indent += byte == '\t' ? '\t' : ' ';
  }
  const std::string number = "  " + std::to_string(place.line);
  return number + " | " + line.substr(begin, end - begin) + "\n" + std::string(number.size(), ' ') + " | " +
         indent + "^\n";
}

std::string prefix_lines(const std::string& prefix, const std::string& text) {
  std::string out;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) out.append(prefix).append(line).append("\n");
  return out;
}

}  // namespace

Place place_of(const Location& at) {
  if (!at.source) return {};
  if (!at.source->is_file || at.line < 1 || at.source->lines.empty()) return {.file = at.source->name};
  const std::vector<std::string>& lines = at.source->lines;
  const auto line = static_cast<std::size_t>(at.line);
  if (line <= lines.size()) return {at.source->name, at.line, at.column, lines[line - 1]};
  return {at.source->name, static_cast<int>(lines.size()), static_cast<int>(lines.back().size()) + 1,
          lines.back()};
}

const char* name_of(Level level) {
  switch (level) {
    case Level::Error: return "error";
    case Level::Warning: return "warning";
    case Level::Info: return "info";
    case Level::Result: return "result";
    case Level::Verbatim: return "verbatim";
    case Level::Output: break;
  }
  return "output";
}

std::string render(const Message& message, const std::string& label) {
  if (message.level == Level::Result || message.level == Level::Verbatim) {
    return prefix_lines("", message.text);
  }
  if (message.level == Level::Output) return prefix_lines(label + "| ", message.text);

  const Place& place = message.place;
  std::string out = place.file;
  if (place.line > 0) out += ":" + std::to_string(place.line) + ":" + std::to_string(place.column);
  if (!out.empty()) out += ": ";
  if (message.level != Level::Info) out += std::string(name_of(message.level)) + ": ";
  if (!label.empty()) out += label + ": ";
  out += message.text;
  if (!out.ends_with('\n')) out += '\n';
  if (place.line > 0) out += render_excerpt(place);
  if (!message.fix.empty()) out += "  fix: " + message.fix + "\n";
  return out;
}

UsageError::UsageError(Message message) : message_(std::make_shared<Message>(std::move(message))) {}

UsageError::UsageError(std::string text, std::string fix)
    : UsageError(Location{}, std::move(text), std::move(fix)) {}

UsageError::UsageError(const Location& at, std::string text, std::string fix)
    : UsageError(Message{Level::Error, std::move(text), std::move(fix), place_of(at)}) {}

}  // namespace oxide::core
