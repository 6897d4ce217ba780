#include "oxide/history.hpp"

#include <algorithm>
#include <oxide/plugin.hpp>
#include <set>

#include "oxide/support/files.hpp"
#include "oxide/support/text.hpp"

namespace oxide::history {
namespace {

constexpr std::string_view format_name = "oxide-history";
constexpr int format_version = 1;

std::string text(const json::value& object, std::string_view key) {
  const json::value* value = object.as_object().if_contains(key);
  return value == nullptr || value->is_null() ? "" : std::string(value->as_string());
}

}  // namespace

const Output* Stage::find(std::string_view kind) const {
  const auto found = std::ranges::find(outputs, kind, &Output::kind);
  return found != outputs.end() ? &*found : nullptr;
}

const Stage* History::find(std::string_view id) const {
  const auto found = std::ranges::find(stages, id, &Stage::id);
  return found != stages.end() ? &*found : nullptr;
}

std::vector<const Stage*> History::lineage(std::string_view id) const {
  std::set<std::string_view> wanted{id};
  std::vector<const Stage*> found;
  for (std::size_t i = stages.size(); i-- > 0;) {
    const Stage& stage = stages[i];
    if (!wanted.contains(stage.id)) continue;
    found.push_back(&stage);
    for (const Source& source : stage.from) wanted.insert(source.stage);
  }
  std::ranges::reverse(found);
  return found;
}

const Output* History::nearest(std::string_view id, std::string_view kind) const {
  const Output* last = nullptr;
  for (const Stage* stage : lineage(id)) {
    if (const Output* output = stage->find(kind)) last = output;
  }
  return last;
}

json::object to_json(const Stage& stage) {
  json::array from;
  for (const Source& it : stage.from) from.push_back({{"stage", it.stage}, {"output", it.output}});
  json::array tools;
  for (const Tool& it : stage.tools)
    tools.push_back({{"path", it.path}, {"version", it.version}, {"sha256", it.sha256}});
  json::array outputs;
  for (const Output& it : stage.outputs) {
    json::object output{{"name", it.name}, {"kind", it.kind}, {"sha256", it.sha256}};
    if (!it.path.empty()) output["path"] = it.path.string();
    outputs.emplace_back(std::move(output));
  }
  return {{"id", stage.id},           {"label", stage.label},
          {"use", stage.use},         {"variant", stage.variant},
          {"options", stage.options}, {"from", from},
          {"status", stage.status},   {"seconds", stage.seconds},
          {"reused", stage.reused},   {"plugin_sha256", stage.plugin_sha256},
          {"tools", tools},           {"outputs", outputs}};
}

Stage stage_from_json(const json::value& value) {
  Stage stage{.id = text(value, "id"),
              .label = text(value, "label"),
              .use = text(value, "use"),
              .variant = value.at("variant").as_object(),
              .options = value.at("options").as_object(),
              .status = text(value, "status"),
              .seconds = value.at("seconds").to_number<double>(),
              .reused = value.at("reused").as_bool(),
              .plugin_sha256 = text(value, "plugin_sha256")};
  for (const json::value& it : value.at("from").as_array())
    stage.from.push_back({text(it, "stage"), text(it, "output")});
  for (const json::value& it : value.at("tools").as_array())
    stage.tools.push_back({text(it, "path"), text(it, "version"), text(it, "sha256")});
  for (const json::value& it : value.at("outputs").as_array())
    stage.outputs.push_back({text(it, "name"), text(it, "kind"), text(it, "sha256"), text(it, "path")});
  return stage;
}

History read(const std::filesystem::path& path) {
  const json::value document = read_versioned_json(path, format_name, format_version);
  try {
    History history{text(document, "engine"), document.at("config")};
    if (const json::value* sweep = document.as_object().if_contains("sweep")) history.sweep = *sweep;
    for (const json::value& stage : document.at("stages").as_array()) {
      for (Output& output : history.stages.emplace_back(stage_from_json(stage)).outputs) {
        if (!output.path.empty()) output.path = path.parent_path() / output.path;
      }
    }
    return history;
  } catch (const std::exception& error) {
    throw Error(concat(path.string(), " is not a whole history: ", error.what()));
  }
}

void write(const std::filesystem::path& path, const History& history) {
  json::array stages;
  for (const Stage& stage : history.stages) stages.emplace_back(to_json(stage));
  write_file(path, pretty_json(json::object{{"format", format_name},
                                            {"version", format_version},
                                            {"engine", history.engine},
                                            {"config", history.config},
                                            {"stages", stages},
                                            {"sweep", history.sweep}}));
}

}  // namespace oxide::history
