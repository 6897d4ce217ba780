#include "cli/json_report.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <oxide/support/json.hpp>
#include <utility>

#include "base/version.hpp"
#include "run/history.hpp"

namespace oxide::core {
namespace {

/// Tools print any bytes, and JSON holds only UTF-8. Empty text is null.
json::value text(const std::string& bytes) {
  if (bytes.empty()) return nullptr;
  return json::value(boost::locale::conv::utf_to_utf<char>(bytes));
}

json::object describe(const Message& message) {
  json::object object;
  object["level"] = name_of(message.level);
  object["text"] = message.text.empty() ? json::value("") : text(message.text);
  if (!message.fix.empty()) object["fix"] = text(message.fix);
  if (message.place.line > 0) {
    object["file"] = text(message.place.file);
    object["line"] = message.place.line;
    object["column"] = message.place.column;
  }
  return object;
}

json::object describe(const Stage& stage, const Published& output) {
  json::object object;
  object["name"] = output.output;
  object["kind"] =
      text(stage.kind_of(*std::ranges::find(stage.type->outputs, output.output, &OutputType::name)));
  object["path"] = text(output.path);
  object["manifest"] = text(output.manifest);
  return object;
}

json::object describe(const Stage& stage, const Outcome& outcome) {
  json::object object;
  object["label"] = stage.label;
  object["name"] = stage.name;
  object["variant"] = to_json(stage.variant);
  object["use"] = stage.type->name;
  object["status"] = name_of(outcome.status);
  object["cached"] = outcome.cached;
  object["resumed"] = outcome.resumed;
  object["seconds"] = outcome.seconds;
  object["folder"] = text(outcome.folder);
  json::array& outputs = object["outputs"].emplace_array();
  for (const Published& output : outcome.outputs) outputs.emplace_back(describe(stage, output));
  json::array& messages = object["messages"].emplace_array();
  for (const Message& message : outcome.messages) messages.emplace_back(describe(message));
  return object;
}

std::string document(int status, json::array stages, json::array messages) {
  json::object object;
  object["format"] = "oxide-run";
  object["version"] = 1;
  object["engine"] = engine_version;
  object["exit_status"] = status;
  object["stages"] = std::move(stages);
  object["messages"] = std::move(messages);
  return pretty_json(object);
}

}  // namespace

std::string json_report(const Graph& graph, const std::vector<Outcome>& outcomes) {
  json::array stages;
  for (std::size_t i = 0; i < outcomes.size(); ++i)
    stages.emplace_back(describe(graph.stages[i], outcomes[i]));
  return document(exit_status(outcomes), std::move(stages), json::array());
}

std::string json_report(int exit_status, const Message& error) {
  json::array messages;
  messages.emplace_back(describe(error));
  return document(exit_status, json::array(), std::move(messages));
}

}  // namespace oxide::core
