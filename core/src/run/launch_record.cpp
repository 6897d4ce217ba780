#include "run/launch_record.hpp"

#include <oxide/support/files.hpp>
#include <oxide/support/json.hpp>
#include <stdexcept>

#include "run/wire.hpp"

namespace oxide::core {
namespace {

constexpr const char* format_name = "oxide-launch-record";
constexpr int format_version = 1;

}  // namespace

void write_launch_record(const std::filesystem::path& path, const LaunchRecord& record) {
  const Outcome& outcome = record.outcome;
  std::string events;
  for (const Message& message : outcome.messages) events += encode(message);
  for (const Published& output : outcome.outputs) events += encode(output);
  for (const Dependency& dependency : outcome.dependencies) events += encode(dependency);
  write_file(path, json::serialize(json::object{{"format", format_name},
                                                {"version", format_version},
                                                {"call", json::value_from(record.call)},
                                                {"found", json::value_from(record.found)},
                                                {"files", json::value_from(record.files)},
                                                {"passed", outcome.status == Status::Done},
                                                {"seconds", outcome.seconds},
                                                {"events", events}}));
}

LaunchRecord read_launch_record(const std::filesystem::path& path) {
  json::parse_options any_bytes;  // Paths and messages need not be UTF-8.
  any_bytes.allow_invalid_utf8 = true;
  const json::value document = json::parse(read_file(path), {}, any_bytes);
  if (document.at("format") != format_name || document.at("version") != format_version)
    throw std::runtime_error("another format");
  LaunchRecord record{json::value_to<Facts>(document.at("call")),
                      json::value_to<Facts>(document.at("found")),
                      json::value_to<Facts>(document.at("files")),
                      {.status = document.at("passed").as_bool() ? Status::Done : Status::CheckFailed,
                       .seconds = document.at("seconds").to_number<double>()}};
  auto events = json::value_to<std::string>(document.at("events"));
  for (std::string_view unread = events; const std::optional<Event> event = decode(unread);) {
    if (const auto* message = std::get_if<Message>(&*event)) {
      record.outcome.messages.push_back(*message);
    } else if (const auto* output = std::get_if<Published>(&*event)) {
      record.outcome.outputs.push_back(*output);
    } else {
      record.outcome.dependencies.push_back(std::get<Dependency>(*event));
    }
  }
  return record;
}

}  // namespace oxide::core
