#include "run/wire.hpp"

#include <stdexcept>

namespace oxide::core {
namespace {

// Every event is this many fields, each ended by a NUL. Text that came through the C ABI holds none.
constexpr std::size_t field_count = 8;

Names fields_of(const Event& event) {
  if (const auto* message = std::get_if<Message>(&event)) {
    const Place& place = message->place;
    return {"message",
            std::to_string(static_cast<int>(message->level)),
            message->text,
            message->fix,
            place.file,
            std::to_string(place.line),
            std::to_string(place.column),
            place.excerpt};
  }
  if (const auto* published = std::get_if<Published>(&event)) {
    return {"published", published->output, published->path, published->manifest};
  }
  if (const auto* dependency = std::get_if<Dependency>(&event))
    return {"dependency", std::to_string(dependency->what), dependency->name, dependency->note,
            dependency->stamp};
  if (const auto* returned = std::get_if<Returned>(&event))
    return {"returned", std::to_string(returned->status)};
  if (const auto* ended = std::get_if<PartEnded>(&event)) return {"part", std::to_string(ended->status)};
  if (const auto* entering = std::get_if<Entering>(&event))
    return {"entering", entering->plugin, entering->moment};
  if (const auto* threw = std::get_if<Threw>(&event)) return {"threw", threw->what};
  return {std::holds_alternative<Started>(event) ? "started" : "noise"};
}

Event event_of(const Names& fields) {
  if (fields[0] == "message") {
    return Message{static_cast<Level>(std::stoi(fields[1])), fields[2], fields[3],
                   Place{fields[4], std::stoi(fields[5]), std::stoi(fields[6]), fields[7]}};
  }
  if (fields[0] == "published") return Published{fields[1], fields[2], fields[3]};
  if (fields[0] == "dependency")
    return Dependency{static_cast<std::uint32_t>(std::stoul(fields[1])), fields[2], fields[3], "", fields[4]};
  if (fields[0] == "returned") return Returned{std::stoi(fields[1])};
  if (fields[0] == "part") return PartEnded{std::stoi(fields[1])};
  if (fields[0] == "entering") return Entering{fields[1], fields[2]};
  if (fields[0] == "threw") return Threw{fields[1]};
  if (fields[0] == "started") return Started{};
  return Noise{};
}

}  // namespace

std::string encode(const Event& event) {
  Names fields = fields_of(event);
  fields.resize(field_count);
  std::string bytes;
  for (const std::string& field : fields) bytes.append(field).push_back('\0');
  return bytes;
}

std::optional<Event> decode(std::string_view& bytes) {
  Names fields;
  std::size_t next = 0;
  while (fields.size() < field_count) {
    const auto end = bytes.find('\0', next);
    if (end == std::string::npos) return std::nullopt;
    fields.emplace_back(bytes.substr(next, end - next));
    next = end + 1;
  }
  bytes.remove_prefix(next);
  try {
    return event_of(fields);
  } catch (const std::logic_error&) {
    return Noise{};
  }
}

}  // namespace oxide::core
